package dev.weft.cypher.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.Weft;
import dev.weft.api.Database;
import dev.weft.api.Settings;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import java.io.IOException;
import java.nio.file.Files;
import java.util.HexFormat;
import java.util.List;

class SheetTest extends LoadFixture {

    private final Book book = new Book();

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '~',
            textBlock =
                    """
                    General | 0.30000000000000004 | 0.3
                    General | 1.2E7 | 12000000
                    General | 1E-7 | 0.0000001
                    General | 1234567890123456789 | 1234567890123456789
                    0.00E+00 | -1.50 | -1.5
                    0% | 0.125 | 0.125
                    [Red]#,##0 &quot;days&quot; | 1234.5 | 1234.5
                    00000 | 501 | 00501
                    00000 | 123456 | 123456
                    000\\-00\\-0000 | 12345678 | 012-34-5678
                    dd/mm/yyyy | 43831 | 2020-01-01
                    dd/mm/yyyy | 1 | 1900-01-01
                    dd/mm/yyyy | -30701 | 1815-12-10
                    [$-409]mmmm | 43831.5 | 2020-01-01T12:00:00
                    yyyy-mm-dd hh:mm | 43831 | 2020-01-01T00:00:00
                    h:mm AM/PM | 0.7500001157 | 18:00:00.01
                    [h]:mm | 1.5 | PT36H
                    """)
    void spellsNumbersByWhatTheirFormatMeans(String code, String stored, String text) throws IOException {
        book.format = code;
        writeBook("<row><c s='1'><v>%s</v></c><c s='1'><f>A1</f><v>%s</v></c></row>".formatted(stored, stored));
        assertThat(values("LOAD CSV FROM 'a.xlsx' AS row RETURN row")).containsExactly(List.of(text, text));
    }

    @Test
    void countsDaysFrom1904IfTheWorkbookDoes() throws IOException {
        book.format = "yyyy-mm-dd";
        book.from1904 = true;
        writeBook("<row><c s='1'><v>1</v></c></row>");
        assertThat(values("LOAD CSV FROM 'a.xlsx' AS row RETURN row[0]")).containsExactly("1904-01-02");
    }

    @Test
    void followsTheRulesOfCsvAndALineIsARow() throws IOException {
        writeBook(
                "<row r='1'>"
                        + text("Title")
                        + "</row><row r='3'>"
                        + text("a")
                        + text("b")
                        + text("c")
                        + "</row>"
                        + "<row r='4'>"
                        + text("x,\"y\"_x000D_\nz")
                        + "<c r='C4' t='b'><v>1</v></c></row>"
                        + "<row r='5'><c s='1'/></row><row r='7'><c t='e'><v>#DIV/0!</v></c></row>");
        String load = "LOAD CSV WITH HEADERS FROM 'file:///a.xlsx' AS row ";
        assertThat(rows(load + "RETURN row.a, row.b, row.c"))
                .hasToString("[[x,\"y\"\r\nz, null, true], [#DIV/0!, null, null]]");
        assertThat(failure(load + "MERGE (:A {c: row.c})")).startsWith("'file:///a.xlsx', line 7: ");
        assertThat(values("LOAD CSV FROM 'a.xlsx' WITH HEADER AS row IGNORE 1 ROW RETURN row.c"))
                .containsExactly("true", "");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '~',
            textBlock =
                    """
                    <c t='s'><v>0</v></c> | shared
                    <c t='inlineStr'><is> <t>a</t> <rPh><t>guide</t></rPh></is></c> | a
                    <c t='d' s='1'><v>2020-03-04T00:00:00.000Z</v></c> | 2020-03-04
                    <c t='d' s='1'><v>2020-03-04T10:30:00</v></c> | 2020-03-04T10:30:00
                    <c t='str'><f>B1</f><v></v></c><c><v>1</v></c> |
                    <c><f>B1</f><v>0</v></c> | 0
                    """)
    void readsEachKindOfCell(String cell, String text) throws IOException {
        book.format = "yyyy-mm-dd";
        writeBook("<row>" + cell + "</row>");
        assertThat(values("LOAD CSV FROM 'a.xlsx' AS row RETURN row[0]")).containsExactly(text);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '~',
            textBlock =
                    """
                    <c r='AB7'><f>A1</f></c> | the cell AB7 has a formula whose result was never saved. Open the workbook
                    <c r='B7'><f>A1</f><v/></c> | the cell B7 has a formula
                    <c r='B7'><f>A1</f><v>0</v></c> | the cell B7 has a formula
                    <c r='XFE7'><v>1</v></c> | at most 16384 columns
                    <c r='ZZZZZZZZZZZZZZ7'><v>1</v></c> | at most 16384 columns
                    <c r='B7'><v>1</v></c><c r='A7'><v>1</v></c> | after B7 are out of order
                    <c t='s'><v>2000000000</v></c> | the cell A7 has no value of its type
                    <c><v>1E999999999</v></c> | the cell A7 has no value of its type
                    """)
    void namesACellThatItCannotRead(String cell, String problem) throws IOException {
        book.calculated = false;
        writeBook("<row r='7'>" + cell + "</row>");
        assertThat(failure("LOAD CSV FROM 'a.xlsx' AS row RETURN row")).contains(problem);
    }

    @Test
    void asksWhichSheet() throws IOException {
        String one = "<row>" + text("one") + "</row>";
        writeBook("", one);
        assertThat(values("LOAD CSV FROM 'a.xlsx' AS row RETURN row[0]")).containsExactly("one");
        writeBook("", one, "<row>" + text("two") + "</row>");
        assertThat(failure("LOAD CSV FROM 'a.xlsx' AS row RETURN row"))
                .contains("'Sheet #1', 'Sheet #2'", "'a.xlsx#Sheet #1'");
        assertThat(values("LOAD CSV FROM 'file:///a.xlsx#Sheet #2' AS row RETURN row[0]")).containsExactly("two");
        assertThat(failure("LOAD CSV FROM 'a.xlsx#Other' AS row RETURN row"))
                .contains("no sheet 'Other'", "'Sheet #0'");
        write("b#1", "whole name");
        write("b", "text");
        assertThat(values("LOAD CSV FROM 'b#1' AS row RETURN row[0]")).containsExactly("whole name");
        assertThat(failure("LOAD CSV FROM 'b#2' AS row RETURN row")).contains("no XLSX workbook");
    }

    @Test
    void refusesBombsEntitiesAndOldWorkbooks() throws IOException {
        String load = "LOAD CSV FROM 'a.xlsx' AS row RETURN row";
        writeBook(" ".repeat(24 << 20));
        assertThat(failure(load)).contains("100 times its size");
        writeBook("<row r='2000000000'>" + text("x") + "</row>");
        assertThat(failure(load)).contains("at most 1048576 rows");
        write("secret", "hidden");
        book.prolog = "<!DOCTYPE w [<!ENTITY e SYSTEM '" + folder.resolve("secret").toUri() + "'>]>";
        writeBook("<row>" + text("&e;") + "</row>");
        assertThat(failure(load)).contains("can't be read as an XLSX workbook").doesNotContain("hidden");
        Files.write(folder.resolve("a.xlsx"), HexFormat.of().parseHex("d0cf11e0a1b11ae1"));
        assertThat(failure(load)).contains("old .xls workbook");
    }

    @Test
    void itsTextsCountAgainstTheMemoryLimit() throws IOException {
        book.moreTexts = "<si><t>a</t></si>".repeat(200_000);
        writeBook("<row><c t='s'><v>0</v></c></row>");
        String load = "LOAD CSV FROM 'a.xlsx' AS row RETURN row[0]";

        try (Database small = Weft.inMemory(Settings.defaults().withImportDirectory(folder).withMemoryLimit(8 << 20))) {
            assertThatThrownBy(() -> small.query(load).rows()).hasMessageContaining("--memory-limit");
        }
    }

    private static String text(String value) {
        return "<c t='inlineStr'><is><t>" + value + "</t></is></c>";
    }

    private void writeBook(String... sheets) throws IOException {
        book.write(folder.resolve("a.xlsx"), sheets);
    }
}
