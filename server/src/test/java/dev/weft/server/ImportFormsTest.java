package dev.weft.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/// One table, saved in the ways that people save tables, gives one graph.
final class ImportFormsTest {
    private static final String CLEAN =
            """
            id,name,born,salary,staff,active,zip
            1,Zoë,1990-03-04,1234.5,1200,true,00501
            2,"Ames, Jo",1985-12-31,87.25,7,false,10115
            3,Li,,,1000000,true,
            """;
    private static final List<String> GRAPH =
            List.of(
                    "(P {active: false, born: date('1985-12-31'), id: 2, name: 'Ames, Jo', salary: 87.25, staff: 7, zip: '10115'})",
                    "(P {active: true, born: date('1990-03-04'), id: 1, name: 'Zoë', salary: 1234.5, staff: 1200, zip: '00501'})",
                    "(P {active: true, id: 3, name: 'Li', staff: 1000000})");
    private static final String SEMICOLONS = CLEAN.replace(',', ';').replace("\"Ames; Jo\"", "Ames, Jo");
    private static final String GERMAN =
            dates(SEMICOLONS, "04.03.1990", "31.12.1985")
                    .replace("1234.5", "1.234,5")
                    .replace("87.25", "87,25")
                    .replace("1200", "1.200")
                    .replace("1000000", "1.000.000");

    private Workbench bench;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        bench = new Workbench(folder);
    }

    static Stream<Arguments> forms() {
        return Stream.of(
                arguments("clean", CLEAN),
                arguments("semicolons", SEMICOLONS),
                arguments("decimal commas", GERMAN),
                arguments("decimal commas under a title", "Staff, March\n" + GERMAN),
                arguments(
                        "French thousands",
                        GERMAN.replace("1.234", "1\u202F234")
                                .replace("1.200", "1 200")
                                .replace("1.000.000", "1\u00A0000\u00A0000")),
                arguments("tabs", SEMICOLONS.replace(';', '\t')),
                arguments("bars", SEMICOLONS.replace(';', '|')),
                arguments("a sep line", "sep=;\n" + SEMICOLONS),
                arguments("a sep line for commas", "\uFEFFsep=,\r\n" + CLEAN),
                arguments("a title", "Staff list\n\n" + CLEAN),
                arguments("titles in a sheet", "Staff list,,,,,,\nExported:,2024-01-05,,,,,\n,,,,,,\n" + CLEAN),
                arguments("empty rows", CLEAN.replace("\n2", "\n\n,,,,,,\n \n2") + ",,,,,,\n\n"),
                arguments("trailing separators", CLEAN.replace("\n", ",,\n")),
                arguments("an empty first column", CLEAN.replaceAll("(?m)^", ",")),
                arguments("keys written as floats", CLEAN.replaceAll("(?m)^(\\d),", "$1.0,")),
                arguments("digits of full width", CLEAN.replace("1234.5", "１２３４．５").replace("1990-03", "１９９０－０３")),
                arguments("the key in another column", CLEAN.replaceAll("(?m)^(\\w+),(.*)$", "$2,$1")),
                arguments("short rows", CLEAN.replace("true,\n", "true\n")),
                arguments("a padded header", CLEAN.replace("id,name,born", " id , name ,born ")),
                arguments("spaces after separators", SEMICOLONS.replace(";", "; ")),
                arguments("a header in capitals", CLEAN.replaceFirst(".*", "ID,NAME,BORN,SALARY,STAFF,ACTIVE,ZIP")),
                arguments("a capitalised header", CLEAN.replaceFirst(".*", "ID,Name,Born,Salary,Staff,Active,Zip")),
                arguments("booleans in capitals", CLEAN.replace("true", "TRUE").replace("false", "False")),
                arguments("every field quoted", SEMICOLONS.replace(";", "\",\"").replaceAll("(?m)^(.+)$", "\"$1\"")),
                arguments(
                        "thousands",
                        CLEAN.replace("1234.5", "\"1,234.50\"")
                                .replace("1200", "\"1,200\"")
                                .replace("1000000", "\"10,00,000\"")),
                arguments("currency", CLEAN.replace("1234.5", "\"$1,234.50\"").replace("87.25", " $ 87.25 ")),
                arguments(
                        "currency after the number",
                        GERMAN.replace("1.234,5", "1.234,50\u00A0€").replace("87,25", "87,25 €")),
                arguments("the day first", dates(CLEAN, "04/03/1990", "31/12/1985")),
                arguments("the month first", dates(CLEAN, "3/4/1990", "12/31/1985")),
                arguments("the year first", dates(CLEAN, "1990/03/04", "1985/12/31")),
                arguments("named months", dates(CLEAN, "4-Mar-1990", "\"December 31, 1985\"")),
                arguments("a byte order mark", "\uFEFF" + CLEAN),
                arguments("CRLF", CLEAN.replace("\n", "\r\n")),
                arguments("CR", CLEAN.replace('\n', '\r')),
                arguments("no last line break", CLEAN.strip()));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("forms")
    void givesTheCleanFilesGraph(String form, String text) {
        bench.write("p.csv", text);
        assertThat(bench.imported("g", "--nodes P=~p.csv")).as(form).isEqualTo(GRAPH);
    }

    @Test
    void encodingsAndCompressionMakeNoDifference() throws IOException {
        var packed = new ByteArrayOutputStream();
        try (var gzip = new GZIPOutputStream(packed)) {
            gzip.write(GERMAN.getBytes(StandardCharsets.UTF_16));
        }
        bench.write("p.csv.gz", packed.toByteArray());
        assertThat(bench.imported("g", "--nodes P=~p.csv.gz")).isEqualTo(GRAPH);
    }

    static Stream<Arguments> doubts() {
        String sameDays = CLEAN.replace("1985-12-31", "1985-12-11");
        return Stream.of(
                arguments(
                        sameDays.replace("1990-03-04", "04/03/1990").replace("1985-12-11", "11/12/1985"),
                        "line 2: the column 'born' has '04/03/1990', which could have the day or the month first",
                        "--date-order dmy",
                        "date('1990-03-04')"),
                arguments(
                        "id,staff\n1,7\n2,\"1,234\"\n",
                        "line 3: the column 'staff' has '1,234', which could have a decimal mark",
                        "--decimal point",
                        "staff: 1234}"),
                arguments(
                        "id,n\nA1,5\nTotal,5\n,\n",
                        "line 3: the column 'id' has 'Total' in the last row, so this looks like a row of totals",
                        "--type id=string",
                        "id: 'Total'"),
                arguments(
                        "id,n\n1,5\nTotal,5\n2,6\n",
                        "line 3: the column 'id' has 'Total' among values of a type",
                        "--type id=string",
                        "id: 'Total'"),
                arguments(
                        "id,n\n1,a\nid,n\n",
                        "line 3: the column 'id' has 'id' among values of a type, so this looks like the header again",
                        "--type id=string",
                        "id: 'id'"),
                arguments(
                        "id,n\n1,a\n(1 row)\n",
                        "line 3: the column 'id' has '(1 row)' among values of a type, so this looks like a remark",
                        "--type id=string",
                        "id: '(1 row)'"),
                arguments(
                        "id,price,refs\n1,2.5,\"3,10\"\n",
                        "line 2: the column 'refs' has '3,10', but other columns have a decimal point",
                        "--type refs=string",
                        "refs: '3,10'"),
                arguments(
                        "id;weight\n1;1.234\n",
                        "line 2: the column 'weight' has '1.234', which could",
                        "--decimal comma",
                        "weight: 1234}"),
                arguments(
                        "id,born\n1,31-Dec-85\n",
                        "line 2: the column 'born' has '31-Dec-85', a date whose year has two digits",
                        "--years-from 1950",
                        "date('1985-12-31')"),
                arguments(
                        "Staff, March 2024\nid,name\n1,Li\n2,Jo\n",
                        "line 1: either this line or the next could be the header",
                        "--header-line 2",
                        "{id: 1, name: 'Li'}"),
                arguments(
                        "id,name\n1,Li\n2,Ames, Jo\n3,Al\n",
                        "line 3: the row has more fields than the 2 of the header, such as ' Jo'",
                        "--ignore-extra-columns",
                        "name: 'Ames'"),
                arguments(
                        "id,name\n1,Ames, Jo\n2,Li, Wei\n",
                        "line 2: the row has more fields",
                        "--ignore-extra-columns",
                        "name: 'Ames'"));
    }

    @ParameterizedTest
    @MethodSource("doubts")
    void whatTheFileCannotSettleIsAsked(String text, String problem, String option, String settled) {
        bench.write("p.csv", text);
        assertThat(bench.refused("g", "--nodes P=~p.csv")).contains("'~p.csv', " + problem, option);
        assertThat(bench.imported("g", option + " --nodes P=~p.csv").toString()).contains(settled);
    }

    @Test
    void textThatIsNotUtf8NamesItsColumn() {
        bench.write("p.csv", CLEAN.getBytes(Charset.forName("windows-1252")));
        assertThat(bench.refused("g", "--nodes P=~p.csv"))
                .contains("line 2: the text of the column 'name' is not valid UTF-8", "--encoding windows-1252");
        assertThat(bench.imported("g", "--encoding windows-1252 --nodes P=~p.csv")).isEqualTo(GRAPH);
    }

    @Test
    void anotherColumnOrFileShowsTheConvention() {
        bench.write("a.csv", "id,from,to\n1,03/04/2020,25/04/2020\n");
        bench.write("b.csv", "id,from\n2,05/06/2020\n");
        assertThat(bench.imported("g", "--nodes P=~a.csv,~b.csv"))
                .containsExactly(
                        "(P {from: date('2020-04-03'), id: 1, to: date('2020-04-25')})",
                        "(P {from: date('2020-06-05'), id: 2})");
    }

    static Stream<Arguments> columns() {
        return Stream.of(
                arguments("1|-2|0", "1|-2|0"),
                arguments("1|2.5|1e3", "1.0|2.5|1000.0"),
                arguments("1.234|2.345", "1.234|2.345"),
                arguments("7|007", "'7'|'007'"),
                arguments("7.5|00.5", "'7.5'|'00.5'"),
                arguments("1|+4915112345678", "'1'|'+4915112345678'"),
                arguments("612 345 678|699 111 222", "'612 345 678'|'699 111 222'"),
                arguments("192.168.100.200", "'192.168.100.200'"),
                arguments("1|12345678901234567890", "'1'|'12345678901234567890'"),
                arguments("9007199254740993|-9223372036854775808", "9007199254740993|-9223372036854775808"),
                arguments("1|9007199254740993|0.5", "'1'|'9007199254740993'|'0.5'"),
                arguments("0.5|9007199254740993", "'0.5'|'9007199254740993'"),
                arguments("0.5|12e456", "'0.5'|'12e456'"),
                arguments("(3.5)|3.5-|7|(2)", "-3.5|-3.5|7.0|-2.0"),
                arguments("$5|-$5|$(5)|$ -|7", "5|-5|-5|0|7"),
                arguments("12.5%|-1%|100 %", "0.125|-0.01|1.0"),
                arguments("0.5|inf|-Inf", "0.5|Infinity|-Infinity"),
                arguments("(1)|(2)", "'(1)'|'(2)'"),
                arguments("true|1", "'true'|'1'"),
                arguments("2020-01-31|2020-02-30", "'2020-01-31'|'2020-02-30'"),
                arguments("13/01/2020|01/13/2020", "'13/01/2020'|'01/13/2020'"),
                arguments(
                        "2020-01-31|2020-02-01 10:30",
                        "localdatetime('2020-01-31T00:00:00')|localdatetime('2020-02-01T10:30:00')"),
                arguments(
                        "2020-01-31T10:30:00Z|2020-01-31 10:30:00.5 +0100",
                        "datetime('2020-01-31T10:30:00Z')|datetime('2020-01-31T10:30:00.5+01:00')"),
                arguments("12:05 AM|1:30:15 pm", "localtime('00:05:00')|localtime('13:30:15')"));
    }

    @ParameterizedTest
    @MethodSource("columns")
    void aTypeHoldsForTheWholeColumn(String fields, String values) {
        List<String> rows = List.of(fields.split("\\|"));
        bench.write(
                "p.csv",
                IntStream.range(0, rows.size())
                        .mapToObj(id -> id + "," + rows.get(id))
                        .collect(Collectors.joining("\n", "id,x\n", "\n")));
        assertThat(
                        bench.imported("g", "--nodes P=~p.csv").stream()
                                .map(node -> node.replaceAll(".* x: (.*)}\\)", "$1")))
                .containsExactly(values.split("\\|"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '~',
            textBlock =
                    """
                    $5  | $6 | line 2: the column 'x' has '$5', which was read as 5. --type x=string keeps the text.
                    $5  | €5 | line 3: the column 'x' is text, because of '€5'. Its numbers are not all in one unit.
                    5%  | 5  | line 3: the column 'x' is text, because of '5'. Its numbers are not all in one unit.
                    5   | 5% | line 3: the column 'x' is text, because of '5%'. Its numbers are not all in one unit.
                    N/A | 5  | line 2: the column 'x' is text, because of 'N/A'. If that stands for no value, pass --null 'N/A'.
                    #REF! | 5 | line 2: the column 'x' is text, because of '#REF!'.
                    1.200 | 7 | line 2: the column 'x' has '1.200', whose point was read as a decimal mark.
                    """)
    void aNoteTellsHowAColumnWasRead(String first, String second, String note) {
        bench.write("p.csv", "id\tx\n1\t" + first + "\n2\t" + second + "\n3\t" + second + "\n");
        assertThat(bench.run("import", "--dry-run", "--nodes", "~p.csv")).isZero();
        assertThat(bench.messages).contains(note);
    }

    @Test
    void aHeaderIsToldFromARowAndFromNeo4js() {
        bench.write("p.csv", "Ada,1990\nBo,1985\n");
        assertThat(bench.refused("g", "--nodes P=~p.csv")).contains("seems to have no header", "--header-line 1");
        bench.write("p.csv", "id,n\n1,a\n".getBytes(StandardCharsets.UTF_16LE));
        assertThat(bench.refused("g", "--nodes P=~p.csv")).contains("--encoding UTF-16LE");
        bench.write("p.csv", "land,2019,2020,osm:id,rdfs:label\n$1,1,2,3,x\n");
        assertThat(bench.imported("g", "--nodes P=~p.csv"))
                .containsExactly("(P {`2019`: 1, `2020`: 2, land: '$1', `osm:id`: 3, `rdfs:label`: 'x'})");
    }

    @Test
    void optionsForTextDoNotChangeASheetsNumbers() throws IOException {
        String cell = "<c t='str'><v>%s</v></c>";
        Map<String, String> parts =
                Map.of(
                        "[Content_Types].xml", "<Types/>",
                        "_rels/.rels", "<r><Relationship Type='/officeDocument' Target='book'/></r>",
                        "_rels/book.rels", "<r><Relationship Id='1' Target='sheet'/></r>",
                        "book", "<workbook><sheet name='People' id='1'/></workbook>",
                        "sheet",
                                "<sheetData><row>%s</row><row><c><v>1</v></c><c><v>1.234</v></c>%s</row></sheetData>"
                                        .formatted(cell.repeat(3).formatted("id", "a", "b"), cell.formatted("1,234")));
        try (var zip = new ZipOutputStream(Files.newOutputStream(bench.path("p.xlsx")))) {
            for (Map.Entry<String, String> part : parts.entrySet()) {
                zip.putNextEntry(new ZipEntry(part.getKey()));
                zip.write(part.getValue().getBytes(StandardCharsets.UTF_8));
            }
        }
        assertThat(bench.imported("g", "--nodes ~p.xlsx#People --delimiter ; --decimal comma"))
                .containsExactly("(People {a: 1.234, b: 1.234, id: 1})");
    }

    @Test
    void aSpreadsheetsNumbersForDatesAreReadOnRequest() {
        bench.write("p.csv", "id,born,seen\n1,32936,43831.75\n");

        assertThat(bench.imported("g", "--nodes P=~p.csv")).containsExactly("(P {born: 32936, id: 1, seen: 43831.75})");
        assertThat(bench.messages).contains("If a spreadsheet wrote it for a date, pass --type born=date.");
        assertThat(bench.imported("h", "--nodes P=~p.csv --type born=date --type seen=localdatetime"))
                .containsExactly("(P {born: date('1990-03-04'), id: 1, seen: localdatetime('2020-01-01T18:00:00')})");
    }

    @Test
    void anOddBooleanOrZoneCountsAfterPlainOnes() {
        bench.write(
                "p.csv",
                """
                id,on,odd,at,local
                1,true,true,2020-01-01T10:30Z,2020-01-01T10:30Z
                2,FALSE,truer,2020-01-01T10:30-01:00,2020-01-01T10:30:15
                """);

        assertThat(bench.imported("g", "--nodes P=~p.csv").getLast())
                .isEqualTo(
                        "(P {at: datetime('2020-01-01T10:30:00Z'), id: 1, local: '2020-01-01T10:30Z', odd: 'true', on: true})");
    }

    @Test
    void aColumnsNameMarksPhoneNumbers() {
        bench.write("p.csv", "id,homePhone,tel_no,hotel,phone calls\n1,5551234567,5551234,5,6\n");
        assertThat(bench.imported("g", "--nodes P=~p.csv"))
                .containsExactly("(P {homePhone: '5551234567', hotel: 5, id: 1, `phone calls`: 6, tel_no: '5551234'})");
    }

    @Test
    void anOddValueCountsHoweverLateItComes() {
        int rows = 60_000;
        var text = new StringBuilder("id,code,price,day\n");
        for (int id = 1; id < rows; id++) {
            text.append(id + "," + id + "," + id + ",2020-01-01\n");
        }
        bench.write("p.csv", text + "0,007,0.5,soon\n");
        assertThat(bench.run("import", "--dry-run", "--nodes", "P=~p.csv")).isZero();
        assertThat(bench.out).contains("{id: toInteger(row[0]), code: row[1], price: toFloat(row[2]), day: row[3]}");
        assertThat(bench.messages).contains("line 60001: the column 'code' is text, because of '007'.");
    }

    private static String dates(String text, String first, String second) {
        return text.replace("1990-03-04", first).replace("1985-12-31", second);
    }
}
