package dev.weft.server.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jline.terminal.Size;
import org.jline.terminal.Terminal;
import org.jline.terminal.spi.SystemStream;
import org.jline.terminal.spi.TerminalProvider;

import java.io.IOException;
import java.io.UncheckedIOException;

/// Whether a person is at the standard streams. Finding out takes a native call, so nothing asks until it must.
public interface Tty {
    /// For a command that the program itself runs.
    Tty NONE =
            new Tty() {
                @Override
                public boolean isInput() {
                    return false;
                }

                @Override
                public boolean isOutput() {
                    return false;
                }

                @Override
                public Terminal open() throws IOException {
                    throw new IOException("There is no terminal.");
                }
            };

    boolean isInput();

    boolean isOutput();

    /// The terminal at standard input. It writes to standard error if standard output is redirected.
    Terminal open() throws IOException;

    /// That of this process. [System#console] will not do, as it wants both streams to be terminals.
    final class OfProcess implements Tty {
        private static final String PROVIDER = "ffm";

        @Override
        public boolean isInput() {
            return isTerminal(SystemStream.Input);
        }

        @Override
        public boolean isOutput() {
            return isTerminal(SystemStream.Output);
        }

        @Override
        public Terminal open() throws IOException {
            // Not through TerminalBuilder, which for TERM=dumb or redirected output makes one that can't turn echo off.
            Terminal terminal =
                    TerminalProvider.load(PROVIDER)
                            .sysTerminal(
                                    "weft",
                                    System.getenv("TERM"),
                                    /* ansiPassThrough= */ false,
                                    UTF_8,
                                    UTF_8,
                                    UTF_8,
                                    /* nativeSignals= */ true,
                                    Terminal.SignalHandler.SIG_DFL,
                                    /* paused= */ false,
                                    isOutput() ? SystemStream.Output : SystemStream.Error);
            // A serial line or a new container reports no size, and JLine would then show nothing that is typed.
            if (terminal.getColumns() == 0 || terminal.getRows() == 0) {
                terminal.setSize(Size.of(80, 24));
            }
            return terminal;
        }

        private static boolean isTerminal(SystemStream stream) {
            try {
                return TerminalProvider.load(PROVIDER).isSystemStream(stream);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
