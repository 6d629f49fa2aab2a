package dev.weft.importer.sheet;

import static java.util.Objects.requireNonNull;

import dev.weft.importer.rows.ColumnNames;

import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongConsumer;

/// What the sheets of an XLSX file share. It holds nothing open. The message of an [IOException] is for the user.
public final class Workbook {
    /// Only its strings are held whole.
    private static final long MOST_SHARED_BYTES = 1 << 29;

    /// What a string takes besides its characters.
    private static final int STRING_BYTES = 48;

    private static final int MOST_SHEETS = 4096;

    /// From one part to another.
    private record Link(String type, String target) {}

    private final Path path;
    private final Map<String, String> partsBySheet = new LinkedHashMap<>();
    private final Map<String, Link> links;
    private boolean from1904;
    private boolean calculated = true;
    private @Nullable CellText spelling;
    private @Nullable List<String> strings;

    public Workbook(Path path) throws IOException {
        this.path = path;
        String main = targetOf(linksOf(""), "officeDocument").orElseThrow(() -> Part.damaged("it has no main part"));
        links = linksOf(main);
        try (Part book = Part.open(path, main)) {
            for (String name = book.nextIn(""); name != null; name = book.nextIn("")) {
                switch (name) {
                    case "workbookPr" -> from1904 |= book.isSet("date1904");
                    case "calcPr" -> calculated = !book.isSet("fullCalcOnLoad");
                    case "sheet" -> addSheet(book.attribute("name"), book.attribute("id"));
                    default -> {}
                }
            }
        }
        if (partsBySheet.isEmpty()) {
            throw Part.damaged("it has no sheet");
        }
    }

    /// The sheet that a name means or, without one, the only sheet that is not empty.
    public String choose(@Nullable String name) throws IOException {
        List<String> all = List.copyOf(partsBySheet.keySet());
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
        for (String sheet : all) {
            if (all.size() == 1 || hasValues(sheet)) {
                filled.add(sheet);
            }
        }
        if (filled.size() > 1) {
            throw new IOException(
                    "the workbook has several sheets: %s. Name one after the file, as in '%s#%s'"
                            .formatted(ColumnNames.show(filled), path.getFileName(), filled.getFirst()));
        }
        return filled.isEmpty() ? all.getFirst() : filled.getFirst();
    }

    /// Opens a sheet that has been chosen, as UTF-8. `charge` is told of the bytes that its texts take, as they grow.
    public synchronized InputStream openAsCsv(String sheet, LongConsumer charge) throws IOException {
        if (spelling == null || strings == null) {
            spelling = new CellText(readFormats(), from1904);
            strings = readStrings(charge);
        }
        return new SheetText(open(sheet), strings, spelling, calculated);
    }

    /// They are read again if a sheet is opened after all.
    public synchronized void forgetTexts() {
        strings = null;
    }

    private void addSheet(String name, String id) throws IOException {
        Link link = links.get(id);
        if (link == null || partsBySheet.containsValue(link.target)) {
            throw Part.damaged("it lacks the sheet " + name);
        }
        if (partsBySheet.size() == MOST_SHEETS) {
            throw Part.damaged("it has over " + MOST_SHEETS + " sheets, which is the limit");
        }
        partsBySheet.put(name, link.target);
    }

    private Part open(String sheet) throws IOException {
        return Part.open(path, requireNonNull(partsBySheet.get(sheet)));
    }

    private boolean hasValues(String sheet) throws IOException {
        try (Part cells = open(sheet)) {
            String name = cells.find("sheetData", "") ? cells.nextIn("sheetData") : null;
            while (name != null && !Set.of("v", "t", "f").contains(name)) {
                name = cells.nextIn("sheetData");
            }
            return name != null;
        }
    }

    /// By the number of a cell's style.
    private List<CellFormat> readFormats() throws IOException {
        Optional<String> part = targetOf(links, "styles");
        List<CellFormat> formats = new ArrayList<>();
        if (part.isPresent()) {
            try (Part styles = Part.open(path, part.get())) {
                Map<String, CellFormat> custom = new HashMap<>();
                for (String name = styles.nextIn(""); name != null; name = styles.nextIn("")) {
                    while (name.equals("numFmts") && styles.find("numFmt", name)) {
                        custom.put(styles.attribute("numFmtId"), CellFormat.of(styles.attribute("formatCode")));
                    }
                    while (name.equals("cellXfs") && styles.find("xf", name)) {
                        formats.add(custom.computeIfAbsent(styles.attribute("numFmtId"), CellFormat::builtIn));
                    }
                }
            }
        }
        return formats;
    }

    private List<String> readStrings(LongConsumer charge) throws IOException {
        Optional<String> part = targetOf(links, "sharedStrings");
        List<String> all = new ArrayList<>();
        if (part.isPresent()) {
            try (Part table = Part.open(path, part.get())) {
                for (long size = 0; table.find("si", ""); ) {
                    all.add(table.richText());
                    long bytes = (long) all.getLast().length() + STRING_BYTES;
                    charge.accept(bytes);
                    size += bytes;
                    if (size > MOST_SHARED_BYTES) {
                        throw new IOException(
                                "its texts take over %s MB, which is the limit. Save the sheet as CSV"
                                        .formatted(MOST_SHARED_BYTES >> 20));
                    }
                }
            }
        }
        return all;
    }

    /// The links of `xl/workbook.xml` are in `xl/_rels/workbook.xml.rels`, and those of the archive in `_rels/.rels`.
    private Map<String, Link> linksOf(String part) throws IOException {
        String folder = part.substring(0, part.lastIndexOf('/') + 1);
        Map<String, Link> found = new HashMap<>();
        try (Part list = Part.open(path, folder + "_rels/" + part.substring(folder.length()) + ".rels")) {
            while (list.find("Relationship", "")) {
                String target = list.attribute("Target");
                found.put(
                        list.attribute("Id"),
                        new Link(
                                list.attribute("Type"),
                                target.startsWith("/") ? target.substring(1) : folder + target));
            }
        }
        return found;
    }

    private static Optional<String> targetOf(Map<String, Link> links, String type) {
        return links.values().stream().filter(link -> link.type.endsWith("/" + type)).map(Link::target).findFirst();
    }
}
