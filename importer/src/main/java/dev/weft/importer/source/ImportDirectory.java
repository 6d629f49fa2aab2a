package dev.weft.importer.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.engine.error.WeftException;

import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Set;
import java.util.regex.Pattern;

/// The only folder whose files a query may read.
public final class ImportDirectory {
    private static final String FILE_SCHEME = "file:";

    /// What every database and backup names its files. They hold password hashes and deleted data, and to close the
    /// lock file would unlock the directory.
    private static final Pattern DATABASE_FILE =
            Pattern.compile("weft\\.(users|users\\.new|lock)|[a-z]+-\\d{6,}\\.weft");

    private final Path root;
    private final Set<Path> secrets;

    /// The folder need not exist until a file is asked for.
    public ImportDirectory(Path root) {
        this(root, Set.of());
    }

    /// @param secrets files that are refused even if they lie in the folder
    public ImportDirectory(Path root, Set<Path> secrets) {
        this.secrets = secrets;
        this.root = root.toAbsolutePath().normalize();
    }

    /// Finds the file, or the `file#sheet`, that a `file:///` URL or a bare path names. Without an `encoding` it is
    /// taken for Unicode.
    public TextFile find(String address, @Nullable String encoding) {
        try {
            Path named = named(address);
            String sheet = sheetOf(named);
            Path real = (sheet == null ? named : withoutSheet(named, sheet)).toRealPath();
            if (!real.startsWith(root)) { // The folder may itself lie behind a link.
                inside(root.toRealPath(), real, address);
            }
            BasicFileAttributes found = Files.readAttributes(real, BasicFileAttributes.class);
            if (!found.isRegularFile()) {
                throw TextFile.unreadable(address, "it is not a file.", null);
            }
            if (isPrivate(real)) {
                throw TextFile.unreadable(address, "it is one of Weft's own files, which no query may read.", null);
            }
            return LocalFile.of(address, real, found, sheet, encoding);
        } catch (NoSuchFileException | InvalidPathException e) {
            throw TextFile.unreadable(address, "the import directory, " + root + ", has no such file.", e);
        } catch (IOException e) {
            throw TextFile.unreadable(address, e);
        }
    }

    /// Whether an address is a URL of something other than a file here.
    public static boolean isRemote(String address) {
        return !isFileUrl(address) && address.contains("://");
    }

    /// 0 if there is no such file. What is wrong with the address is for [#find] to say.
    long sizeOf(String address) {
        try {
            return Files.size(named(address));
        } catch (IOException | InvalidPathException | WeftException _) {
            return 0;
        }
    }

    private boolean isPrivate(Path real) throws IOException {
        for (Path secret : secrets) {
            if (Files.exists(secret) && Files.isSameFile(secret, real)) {
                return true;
            }
        }
        return DATABASE_FILE.matcher(String.valueOf(real.getFileName())).matches();
    }

    /// Judges an address by name first, so that the answer tells nothing of what exists outside.
    private Path named(String address) {
        return inside(root, root.resolve(pathOf(address)).normalize(), address);
    }

    /// What follows a `#` in the last name of a path, if no file has the whole name and one has what comes before.
    private static @Nullable String sheetOf(Path path) {
        String name = String.valueOf(path.getFileName());
        for (int at = name.lastIndexOf('#'); at > 0 && !Files.exists(path); at = name.lastIndexOf('#', at - 1)) {
            if (Files.isRegularFile(withoutSheet(path, name.substring(at + 1)))) {
                return name.substring(at + 1);
            }
        }
        return null;
    }

    private static Path withoutSheet(Path path, String sheet) {
        String name = path.getFileName().toString();
        return path.resolveSibling(name.substring(0, name.length() - sheet.length() - 1));
    }

    private static boolean isFileUrl(String address) {
        return address.regionMatches(true, 0, FILE_SCHEME, 0, FILE_SCHEME.length());
    }

    private Path inside(Path directory, Path file, String address) {
        if (!file.startsWith(directory)) {
            throw TextFile.unreadable(
                    address, "it lies outside the import directory, " + root + ". Move the file there.", null);
        }
        return file;
    }

    private static String pathOf(String address) {
        if (!isFileUrl(address)) {
            return address;
        }
        String path = address.substring(FILE_SCHEME.length());
        if (path.startsWith("//") && !path.startsWith("///")) {
            throw TextFile.unreadable(address, "a file URL may not name a host. Write it as file:///name.csv.", null);
        }
        try {
            return "./".concat(URLDecoder.decode(path.replace("+", "%2B"), UTF_8));
        } catch (IllegalArgumentException e) {
            throw TextFile.unreadable(address, "it is not a valid URL. Write a percent sign as %25.", e);
        }
    }
}
