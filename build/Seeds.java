import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/// Writes the seeds of a fuzz target, whose class is the first argument, into the folder that is the second.
final class Seeds {
    static void main(String[] arguments) throws Exception {
        List<?> seeds = (List<?>) Class.forName(arguments[0]).getMethod("seeds").invoke(null);
        for (int i = 0; i < seeds.size(); i++) {
            Files.write(Path.of(arguments[1], "seed-" + i), (byte[]) seeds.get(i));
        }
    }
}
