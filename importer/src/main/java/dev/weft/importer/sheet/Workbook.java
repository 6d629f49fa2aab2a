package dev.weft.importer.sheet;

import dev.weft.importer.rows.ColumnNames;

import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.input.BoundedInputStream;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;

/// An XLSX file whose archive is sound. It holds nothing open. The message of an [IOException] is for the user.
public final class Workbook {
    /// Spreadsheets shrink to a tenth or a twentieth. One that shrinks far more was made to fill a reader's memory.
    private static final int MOST_EXPANSION = 100;

    private static final long ALWAYS_ALLOWED_BYTES = 16 << 20;

    private final Path path;
    private final ReadingOptions options;

    public Workbook(Path path) throws IOException {
        this.path = path;
        boolean styled = false;
        long room = ALWAYS_ALLOWED_BYTES + MOST_EXPANSION * Files.size(path);
        try (ZipFile archive = ZipFile.builder().setPath(path).get()) {
            for (ZipArchiveEntry part : Collections.list(archive.getEntries())) {
                room -= check(archive, part, room);
                styled |= part.getName().toLowerCase(Locale.ROOT).endsWith("styles.xml");
            }
        }
        options = new ReadingOptions(styled, false);
    }

    /// The sheet that a name means or, without one, the only sheet that is not empty.
    public String choose(@Nullable String name) throws IOException {
        try (ReadableWorkbook book = new ReadableWorkbook(path.toFile(), options)) {
            List<String> all = book.getSheets().map(Sheet::getName).toList();
            if (name != null) {
                return all.contains(name)
                        ? name
                        : all.stream()
                                .filter(sheet -> ColumnNames.areAlike(sheet, name))
                                .findFirst()
                                .orElseThrow(
                                        () ->
                                                new IOException(
                                                        "the workbook has no sheet '%s'. It has %s"
                                                                .formatted(name, ColumnNames.show(all))));
            }
            List<String> filled = new ArrayList<>();
            for (Sheet sheet : book.getSheets().toList()) {
                if (all.size() == 1 || hasValues(sheet)) {
                    filled.add(sheet.getName());
                }
            }
            if (filled.size() > 1) {
                throw new IOException(
                        "the workbook has several sheets: %s. Name one after the file, as in '%s#%s'"
                                .formatted(ColumnNames.show(filled), path.getFileName(), filled.getFirst()));
            }
            return filled.isEmpty() ? all.getFirst() : filled.getFirst();
        } catch (RuntimeException failure) {
            throw damaged(failure);
        }
    }

    /// Opens a sheet that has been chosen, as UTF-8.
    public InputStream openAsCsv(String sheet) throws IOException {
        try {
            return SheetText.of(new ReadableWorkbook(path.toFile(), options), sheet);
        } catch (RuntimeException failure) {
            throw damaged(failure);
        }
    }

    static IOException damaged(RuntimeException failure) {
        String detail =
                String.valueOf(failure.getMessage()).replaceAll("^([\\w.]+Exception: )+", "").replaceAll("\\s+", " ");
        return new IOException(
                "it can't be read as an XLSX workbook (" + detail + "). Save it again, as XLSX or CSV", failure);
    }

    private static boolean hasValues(Sheet sheet) throws IOException {
        try (Stream<Row> rows = sheet.openStream()) {
            return rows.anyMatch(row -> row.getFirstNonEmptyCell().isPresent());
        }
    }

    /// Returns the size of a part, which only unpacking it can tell: what the archive says may be false.
    private static long check(ZipFile archive, ZipArchiveEntry part, long room) throws IOException {
        InputStream bounded =
                BoundedInputStream.builder().setInputStream(archive.getInputStream(part)).setMaxCount(room + 1).get();
        try (CheckedInputStream bytes = new CheckedInputStream(bounded, new CRC32())) {
            long size = bytes.transferTo(OutputStream.nullOutputStream());
            if (size > room) {
                throw new IOException(
                        "the workbook unpacks to over %s times its size, which is the limit. Save the sheet as CSV"
                                .formatted(MOST_EXPANSION));
            }
            if (bytes.getChecksum().getValue() != part.getCrc()) {
                throw new IOException("the workbook is damaged: its checksum does not match");
            }
            return size;
        }
    }
}
