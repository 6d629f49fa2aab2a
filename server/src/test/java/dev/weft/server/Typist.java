package dev.weft.server;

import static org.assertj.core.api.Assertions.assertThat;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.server.output.Tty;

import org.jline.terminal.Size;
import org.jline.terminal.Terminal;
import org.jline.terminal.impl.LineDisciplineTerminal;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;

/// Types into a shell, and reads its terminal.
final class Typist {
    static final String CTRL_C = "\u0003";
    static final String CTRL_D = "\u0004";

    /// JLine turns bracketed paste on when it is ready for a line, and off when it has one.
    private static final String READY = "\u001B[?2004h";

    private static final String ACCEPTED = "\u001B[?2004l";
    private static final Pattern CODES = Pattern.compile("\u001B(\\[[?>=<\\d;]*[a-zA-Z]|[=>])|\r");

    private final ByteArrayOutputStream shown = new ByteArrayOutputStream();
    private final OutputStream display =
            new OutputStream() {
                @Override
                public void write(int next) {
                    synchronized (shown) {
                        shown.write(next);
                        shown.notifyAll();
                    }
                }
            };
    private final CompletableFuture<Integer> exit = new CompletableFuture<>();
    private final OutputStream keys;
    private int seen;

    /// Runs a command in this process, at a terminal on streams.
    Typist(int columns, Map<String, String> variables, String... arguments) throws IOException {
        this(READY, columns, variables, arguments);
    }

    /// Returns when the command has shown `first`.
    Typist(String first, int columns, Map<String, String> variables, String... arguments) throws IOException {
        var terminal = new LineDisciplineTerminal("test", "xterm", display, UTF_8);
        terminal.setSize(Size.of(columns, 50));
        keys =
                new OutputStream() {
                    @Override
                    public void write(int key) throws IOException {
                        terminal.processInputByte(key);
                    }
                };
        var tty =
                new Tty() {
                    @Override
                    public boolean isInput() {
                        return true;
                    }

                    @Override
                    public boolean isOutput() {
                        return true;
                    }

                    @Override
                    public Terminal open() {
                        return terminal;
                    }
                };
        var writer = new PrintWriter(display, true, UTF_8);
        var surroundings = new Surroundings(InputStream.nullInputStream(), writer, writer, variables, tty);
        Thread.ofPlatform().daemon().start(() -> exit.complete(Main.run(surroundings, arguments)));
        await(first);
    }

    /// Talks to a process, which has a terminal of its own.
    private Typist(Process process) {
        keys = process.getOutputStream();
        Thread.ofPlatform()
                .daemon()
                .start(
                        () -> {
                            try {
                                process.getInputStream().transferTo(display);
                                exit.complete(process.waitFor());
                            } catch (IOException | InterruptedException e) {
                                exit.completeExceptionally(e);
                            }
                        });
    }

    interface Conversation {
        void hold(Typist typist) throws IOException;
    }

    /// Runs a command in a JVM of its own, at a real terminal of that type.
    static void inRealTerminal(String type, String command, Conversation conversation) throws IOException {
        var builder =
                new ProcessBuilder(
                        "script",
                        "-qec",
                        " exec env --default-signal=INT \"$JAVA\" --enable-native-access=ALL-UNNAMED -XX:TieredStopAtLevel=1 -XX:+UseSerialGC "
                                + Main.class.getName()
                                + " "
                                + command,
                        "/dev/null");
        Map<String, String> variables = builder.environment();
        variables.keySet().removeIf(name -> name.startsWith("WEFT_") || name.equals("NO_COLOR"));
        variables.put("TERM", type);
        variables.put("SHELL", "/bin/sh");
        variables.put("JAVA", Path.of(System.getProperty("java.home"), "bin", "java").toString());
        variables.put("CLASSPATH", System.getProperty("java.class.path"));
        Process process = builder.redirectErrorStream(true).start();
        try {
            conversation.hold(new Typist(process));
        } finally {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
        }
    }

    /// Types a line, and gives what is printed before the next prompt.
    String enter(String line) throws IOException {
        return plain(enterRaw(line));
    }

    /// With the terminal's codes.
    String enterRaw(String line) throws IOException {
        start(line);
        return await(READY);
    }

    /// Types a line, and does not wait for its result.
    void start(String line) throws IOException {
        type(line + "\r");
        await(ACCEPTED);
    }

    /// Presses Ctrl-C, and gives what is printed before the next prompt.
    String interrupt() throws IOException {
        type(CTRL_C);
        return plain(await(READY));
    }

    void type(String text) throws IOException {
        keys.write(text.getBytes(UTF_8));
        keys.flush();
    }

    /// Presses Ctrl-D, and gives what is printed last.
    String leave() throws IOException {
        type(CTRL_D);
        assertThat(exit.join()).isZero();
        return plain(shown.toString(UTF_8).substring(seen));
    }

    /// Gives what has been shown since the last call, up to the end of the text.
    String await(String text) {
        synchronized (shown) {
            while (!shown.toString(UTF_8).substring(seen).contains(text)) {
                try {
                    shown.wait();
                } catch (InterruptedException e) {
                    throw new AssertionError("No " + plain(text) + " in: " + plain(shown.toString(UTF_8)), e);
                }
            }
            String all = shown.toString(UTF_8);
            int from = seen;
            seen = all.indexOf(text, from) + text.length();
            return all.substring(from, seen);
        }
    }

    private static String plain(String text) {
        return CODES.matcher(text).replaceAll("");
    }
}
