package dev.weft.server;

import dev.weft.Weft;
import dev.weft.server.options.ExistingData;
import dev.weft.server.options.ResourceOptions;

import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

import java.util.concurrent.Callable;

@Command(
        name = "check",
        description = "Verify a database that is not running, without changing it.",
        sortOptions = false,
        footer = {"%nExamples:", "  weft check --data graph"})
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class CheckCommand implements Callable<Integer> {
    @Spec private CommandSpec spec;

    @Mixin private ExistingData data;

    @Mixin private ResourceOptions resources;

    @Override
    public Integer call() {
        spec.commandLine().getOut().println(Weft.check(data.directory(), resources.settings()));
        return ExitCode.OK;
    }
}
