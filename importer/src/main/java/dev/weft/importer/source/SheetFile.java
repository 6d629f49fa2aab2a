package dev.weft.importer.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.importer.sheet.Workbook;

import org.jspecify.annotations.Nullable;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;

/// A sheet of an XLSX workbook, as the CSV that [Workbook] makes of it. Its lines are the sheet's rows.
final class SheetFile extends DiskFile {
    private final Workbook workbook;
    private final String sheet;

    /// Without a name, the workbook must have just one sheet that is not empty.
    SheetFile(String address, Path path, BasicFileAttributes found, @Nullable String sheetName) throws IOException {
        super(address, path, found);
        workbook = new Workbook(path);
        sheet = workbook.choose(sheetName);
    }

    @Override
    public Charset charset() {
        return UTF_8;
    }

    @Override
    public int start() {
        return 0;
    }

    @Override
    public TextInput open() throws IOException {
        return new StreamInput(workbook.openAsCsv(sheet));
    }

    @Override
    public TextInput openToEnd() throws IOException {
        return open();
    }

    /// A line break within a cell starts no row.
    @Override
    public long countLinesTo(long offset) {
        long row = 1;
        boolean quoted = false;
        try (InputStream text = new BufferedInputStream(workbook.openAsCsv(sheet))) {
            for (long at = 0; at < offset; at++) {
                int character = text.read();
                quoted ^= character == '"';
                row += character == '\n' && !quoted ? 1 : 0;
            }
        } catch (IOException e) {
            throw unreadable(e);
        }
        return row;
    }

    @Override
    public void close() {}
}
