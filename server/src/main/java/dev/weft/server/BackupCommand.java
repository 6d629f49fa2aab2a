package dev.weft.server;

import dev.weft.Weft;
import dev.weft.server.options.ExistingData;

import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

import java.nio.file.Path;
import java.util.concurrent.Callable;

@Command(
        name = "backup",
        description = "Take a consistent copy of a database, which may be running.",
        sortOptions = false,
        footer = {"%nExamples:", "  weft backup --data graph --to backups/monday"})
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class BackupCommand implements Callable<Integer> {
    @Spec private CommandSpec spec;

    @Mixin private ExistingData data;

    @Option(
            names = "--to",
            paramLabel = "DIR",
            required = true,
            description = "A directory without a database; it is created if need be. --data opens the copy.")
    private Path target;

    @Override
    public Integer call() {
        long bytes = Weft.backUp(data.directory(), target);
        spec.commandLine().getErr().printf("Copied %,d bytes to %s.%n", bytes, target);
        return ExitCode.OK;
    }
}
