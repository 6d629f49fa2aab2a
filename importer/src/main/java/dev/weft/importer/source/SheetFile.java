package dev.weft.importer.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.importer.sheet.Workbook;

import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;

/// A sheet of an XLSX workbook, as the CSV that [Workbook] makes of it. Its lines are the sheet's rows.
final class SheetFile extends DiskFile {
    private final Workbook workbook;
    private final String sheet;
    private final Beginning beginning;

    /// Without a name, the workbook must have just one sheet that is not empty.
    SheetFile(String address, Path path, BasicFileAttributes found, @Nullable String sheetName) throws IOException {
        super(address, path, found);
        workbook = new Workbook(path);
        sheet = workbook.choose(sheetName);
        beginning = new Beginning(() -> workbook.openAsCsv(sheet, this::charge));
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
        return beginning.open();
    }

    @Override
    public TextInput openToEnd() throws IOException {
        return open();
    }

    @Override
    public boolean isSheet() {
        return true;
    }

    @Override
    void release() {
        workbook.forgetTexts();
    }
}
