package dev.weft.importer.source;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;

/// A file of the import directory.
abstract sealed class DiskFile extends TextFile permits LocalFile, SheetFile {
    final Path path;
    private final BasicFileAttributes found;

    DiskFile(String address, Path path, BasicFileAttributes found) {
        super(address);
        this.path = path;
        this.found = found;
    }

    @Override
    public String location() {
        return path.toString();
    }

    @Override
    public boolean isRepeatable() {
        return true;
    }

    @Override
    public long sizeOnDisk() {
        return found.size();
    }

    @Override
    public boolean isUnchanged() {
        try {
            BasicFileAttributes now = Files.readAttributes(path, BasicFileAttributes.class);
            return now.size() == found.size() && now.lastModifiedTime().equals(found.lastModifiedTime());
        } catch (IOException _) {
            return false;
        }
    }
}
