package dev.weft.server;

import dev.weft.Weft;
import dev.weft.server.options.Converters;
import dev.weft.server.options.ResourceOptions;

import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

import java.nio.file.Path;
import java.util.concurrent.Callable;

@Command(
        name = "check",
        description = "Verify the files of a database that is not running, and its graph.",
        sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class CheckCommand implements Callable<Integer> {
    @Spec private CommandSpec spec;

    @Option(
            names = "--data",
            paramLabel = "DIR",
            required = true,
            converter = Converters.Directory.class,
            description = "The database. It is not changed.")
    private Path data;

    @Mixin private ResourceOptions resources;

    @Override
    public Integer call() {
        spec.commandLine().getOut().println(Weft.check(data, resources.settings()));
        return ExitCode.OK;
    }
}
