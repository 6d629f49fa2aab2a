package dev.weft.cypher.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/// Writes an XLSX workbook around the XML of its sheets' rows. Style 1 has `format`, and there is one shared string.
final class Book {
    String format = "General";
    boolean from1904;
    String prolog = "";
    String moreTexts = "";
    boolean calculated = true;

    void write(Path file, String... sheets) throws IOException {
        Map<String, String> parts = new LinkedHashMap<>();
        StringBuilder names = new StringBuilder();
        StringBuilder links = new StringBuilder();
        for (int i = 0; i < sheets.length; i++) {
            names.append("<sheet name='Sheet #%s' r:id='s%s'/>".formatted(i, i));
            links.append("<Relationship Id='s%s' Target='s%s.xml'/>".formatted(i, i));
            parts.put("xl/s" + i + ".xml", prolog + "<worksheet><sheetData>" + sheets[i] + "</sheetData></worksheet>");
        }
        parts.put("[Content_Types].xml", "<Types/>");
        parts.put(
                "_rels/.rels",
                "<Relationships><Relationship Type='/officeDocument' Target='xl/workbook.xml'/></Relationships>");
        links.append(
                "<Relationship Id='a' Type='/styles' Target='/xl/styles.xml'/><Relationship Type='/sharedStrings' Target='t.xml'/>");
        parts.put(
                "xl/t.xml",
                "<sst><si><r><t>sha</t></r> <r><t>red</t></r><rPh><t>guide</t></rPh></si>" + moreTexts + "</sst>");
        parts.put("xl/_rels/workbook.xml.rels", "<Relationships>" + links + "</Relationships>");
        parts.put(
                "xl/workbook.xml",
                """
                <workbook xmlns:r='http://schemas.openxmlformats.org/officeDocument/2006/relationships'>
                <workbookPr date1904='%s'/><sheets>%s</sheets><calcPr fullCalcOnLoad='%s'/></workbook>"""
                        .formatted(from1904, names, !calculated));
        parts.put(
                "xl/styles.xml",
                """
                <styleSheet><numFmts><numFmt numFmtId='164' formatCode='%s'/></numFmts>
                <cellXfs><xf numFmtId='0'/><xf numFmtId='164'/></cellXfs></styleSheet>"""
                        .formatted(format));
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
            for (Map.Entry<String, String> part : parts.entrySet()) {
                zip.putNextEntry(new ZipEntry(part.getKey()));
                zip.write(part.getValue().getBytes(UTF_8));
            }
        }
    }
}
