package dev.weft.server;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

final class ImportCommandTest {
    private static final String BOTH = "--nodes P=~people.csv --relationships KNOWS=~knows.csv";
    private static final String ADA = "(P {id: 1, name: 'Ada'})";
    private static final String BO = "(P {id: 2, name: 'Bo'})";

    private Workbench bench;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        bench = new Workbench(folder);
        bench.write("people.csv", "id,name\n1,Ada\n2,Bo\n");
        bench.write("knows.csv", "from,to,since\n1,2,2001\n");
    }

    @Test
    void theFirstColumnsAreTheKeyAndTheEnds() {
        assertThat(bench.imported("g", BOTH)).containsExactly(ADA, ADA + "-[KNOWS {since: 2001}]->" + BO, BO);
        assertThat(bench.messages).startsWith("Imported 2 nodes and 1 relationship in ");
        assertThat(bench.schema("g").getFirst()).endsWith("FOR (n:`P`) REQUIRE (n.`id`) IS UNIQUE");
    }

    @Test
    void theUsualNamesOfEndsCountBeforeTheirPlaces() {
        bench.write(
                "people.json",
                """
                {"data": [{"name": "Ada", "id": 1}, {"name": "Bo", "id": 2}]}""");
        bench.write("knows.csv", "n,target,source\n1,2,1\n");
        bench.write("spans.csv", "a,b,from,to\n2,1,1,2\n");

        assertThat(bench.imported("g", "--nodes P=~people.json --relationships K=~knows.csv S=~spans.csv"))
                .contains(ADA + "-[K {n: 1}]->" + BO, BO + "-[S {from: 1, to: 2}]->" + ADA);
        assertThat(bench.messages).contains("an array within an object", "the column 'id' is the key");
    }

    @Test
    void columnsThatAreNamedAfterTheLabelsOrTheirKeysAreTheEnds() {
        bench.write("firms.csv", "Reg. No\n1\n2\n");
        bench.write("a.csv", "firm,person\n2,1\n");
        bench.write("b.csv", "x,y,reg_no,Person ID\n2,1,2,1\n");
        bench.write("c.csv", "firm_id,boss\n2,1\n");
        bench.write("d.csv", "who,where,id,firm\n1,2,2,1\n");
        bench.write("e.csv", "boss,person\n1,2\n");
        bench.write("f.csv", "person_id,from,to,firm_id\n1,2,1,2\n");
        String links =
                "F(Person,Firm)=~f.csv A(Person,Firm)=~a.csv B(Person,Firm)=~b.csv C(Person,Firm)=~c.csv D(Person,Firm)=~d.csv";
        assertThat(
                        bench.imported(
                                "g",
                                "--nodes Person=~people.csv Firm=~firms.csv --relationships E(Person,Person)=~e.csv "
                                        + links))
                .filteredOn(row -> row.contains("->"))
                .hasSize(6)
                .allMatch(row -> row.matches("\\(Person \\{id: 1, .*->\\(\\w+ \\{[^:]+: 2.*"));
        assertThat(bench.messages).contains("'~a.csv': the relationships lead from the column 'person' to");
    }

    @Test
    void oneObjectWithAnEmptyArrayIsNotTakenForAnEmptyFile() {
        List.of("one.json", "one.jsonl").forEach(name -> bench.write(name, "{\"id\": 1, \"tags\": []}"));
        assertThat(bench.refused("g", "--nodes P=~one.json")).contains("either one row or none");
        assertThat(bench.imported("g", "--nodes P=~one.jsonl")).anyMatch(row -> row.contains("tags: []"));
    }

    @Test
    void aMissingEndGetsTheAdviceThatFitsIt() {
        bench.write("people.csv", "id\n007\n008\n");
        Map.of("7,008", "One has '007'", "007,", "is empty. Fill it in", "x,008", "--key KNOWS=START,END")
                .forEach(
                        (row, advice) -> {
                            bench.write("knows.csv", "a,b\n" + row);
                            assertThat(bench.refused("g", BOTH)).contains(advice);
                        });
    }

    @Test
    void adviceCanBePastedIntoAShellAndIsGivenOnce() {
        bench.write("people.csv", "Staff\n\nid,boss,unit price\n1,1,$5\n");
        bench.imported("g", "--nodes P=~people.csv --relationships R=~people.csv");
        assertThat(bench.messages).containsOnlyOnce("the table starts").contains("--type 'unit price'=string");
    }

    @Test
    void namesComeFromTheFilesAndAnEdgeListNeedsNoHeader() {
        bench.write("knows.csv", "1\t2\n2\t1\n");
        assertThat(bench.imported("g", "--nodes ~people.csv --relationships ~knows.csv"))
                .hasSize(4)
                .last()
                .asString()
                .matches("\\(people .*\\)-\\[knows]->.*");
    }

    @Test
    void aMissingHeaderIsNeverTakenForOne() {
        bench.write("names.csv", "name\nAda\nBo\n");
        bench.write("pairs.csv", "Ada,Bo\nBo,Ada\n");
        bench.write("bare.csv", "1,Ada\n2,Bo\n");
        bench.write("header.csv", "id,name\n");
        assertThat(bench.refused("g", "--nodes ~names.csv --relationships ~pairs.csv"))
                .contains("'~pairs.csv': it seems to have no header");
        assertThat(bench.refused("g", "--nodes ~bare.csv")).contains("'~bare.csv' seems to have no header");
        assertThat(bench.imported("g", "--nodes P=~header.csv,~bare.csv")).containsExactly(ADA, BO);
        bench.write("bare.csv", "1,\"Ada\"x\n2,Bo\n");
        assertThat(bench.refused("h", "--nodes P=~header.csv,~bare.csv"))
                .contains("line 1: text follows the closing quote");
    }

    @Test
    void optionsNameOtherKeysAndTypes() {
        bench.write("knows.csv", "since,To,From,tags,junk\n2001,Bo,Ada,a;b,x\n");
        assertThat(
                        bench.imported(
                                "g",
                                BOTH
                                        + " --key P=NAME --key KNOWS=from,to --type P.id=string --type tags=string[] --type junk=ignore"))
                .contains(
                        "(P {id: '1', name: 'Ada'})-[KNOWS {since: 2001, tags: ['a', 'b']}]->(P {id: '2', name: 'Bo'})");
        assertThat(bench.refused("h", BOTH + " --key nmae")).contains("no column 'nmae'", "['id', 'name']");
        assertThat(bench.refused("h", BOTH + " --type nmae=string")).contains("'nmae', which is a column of none");
        assertThat(bench.refused("h", BOTH + " --type name=integer"))
                .contains("line 2: the column 'name' has 'Ada', which is no integer");
    }

    @Test
    void endsThatCouldHaveSeveralLabelsAreAskedFor() {
        bench.write("firms.csv", "id\n2\n");
        assertThat(bench.refused("g", BOTH + " --nodes F=~firms.csv"))
                .contains("any of ['P', 'F']", "'KNOWS(P,F)=~knows.csv'");
        assertThat(bench.imported("g", "--nodes P=~people.csv F=~firms.csv --relationships KNOWS(P,F)=~knows.csv"))
                .contains(ADA + "-[KNOWS {since: 2001}]->(F {id: 2})");
    }

    @Test
    void theFilesOfALabelAgreeOnNamesAndTypes() {
        bench.write("part1.csv", "id,size\n1,5\n");
        bench.write("part2.csv", "Size;ID\n2,5;x\n");
        assertThat(bench.imported("g", "--nodes P=~part*.csv"))
                .containsExactly("(P {id: '1', size: 5.0})", "(P {id: 'x', size: 2.5})");
    }

    @Test
    void aDuplicateKeyStopsItOrIsReported() throws IOException {
        bench.write("people.csv", "id,name\n1,Ada\n\n2,\"B\no\"\n1,=Eve\n");
        String reason = "the column 'id' has 1, which is already the key of an earlier row's P";
        assertThat(bench.refused("g", BOTH))
                .contains("'~people.csv', line 6: " + reason, "--skip-duplicate-nodes", "Nothing was imported.");
        assertThat(bench.imported("g", BOTH + " --skip-duplicate-nodes")).hasSize(3).contains(ADA);
        assertThat(bench.messages).contains("Skipped 1 row: see ~report.");
        assertThat(Files.readString(bench.path("report"))).endsWith("people.csv,6,\"" + reason + "\",1,'=Eve\n");
        assertThat(bench.refused("g", BOTH))
                .contains("line 2: the column 'id' has 1, which is already the key of a P in the graph");
    }

    @Test
    void anEmptyKeyStopsIt() {
        bench.write("people.csv", "id,name\n1,Ada\n,Bo\n");
        assertThat(bench.refused("g", BOTH)).contains("line 3: the column 'id' is the key, but is empty");
        assertThat(bench.imported("g", "--nodes P=~people.csv --key P=")).containsExactly(ADA, "(P {name: 'Bo'})");
    }

    @Test
    void aMissingEndStopsItOrIsReported() throws IOException {
        bench.write("knows.csv", "from,to\n1,2\n\n1,9\n01,2\n1.5,2\n,2\n2,1\n");
        assertThat(bench.refused("g", BOTH))
                .contains("'~knows.csv', line 4: the column 'to' has '9', which is the key of no P");
        assertThat(bench.imported("g", BOTH + " --skip-bad-relationships=true")).hasSize(4);
        assertThat(Files.readAllLines(bench.path("report")).stream().skip(1).map(line -> line.split(",", -1)[1]))
                .containsExactly("4", "5", "6", "7");
    }

    @Test
    void aFeedIsMergedByTheGraphsKeysAndTypes() {
        bench.write("people.csv", "code,name,score\n007,Ada,1.5\n12,Bo,2.5\n");
        bench.write("knows.csv", "from,to,since\n007,12,2001\n");
        bench.imported("g", BOTH);
        bench.write("people.csv", "Score,CODE\n3,12\n4,13\n");
        bench.write("knows.csv", "from,to,since\n007,12,2002\n12,13,2003\n");
        String bo = "(P {code: '12', name: 'Bo', score: 3.0})";
        List<String> merged = bench.imported("g", BOTH + " --merge");
        assertThat(merged)
                .hasSize(5)
                .contains(
                        "(P {code: '007', name: 'Ada', score: 1.5})-[KNOWS {since: 2002}]->" + bo,
                        bo + "-[KNOWS {since: 2003}]->(P {code: '13', score: 4.0})");
        assertThat(bench.messages).contains("Imported 1 node and 1 relationship", "Merged 2 rows");
        assertThat(bench.imported("g", BOTH + " --merge")).isEqualTo(merged);
    }

    @Test
    void mergingNeverFoldsTwoRelationshipsIntoOne() {
        bench.write("knows.csv", "from,to,id,amount\n1,2,1,5\n1,2,2,6\n");
        assertThat(bench.refused("g", BOTH + " --merge"))
                .contains("line 3: an earlier row has the same ends", "--key KNOWS=from,to,id");
        assertThat(bench.imported("g", BOTH + " --merge --key KNOWS=from,to,id")).hasSize(4);
        bench.write("knows.csv", "from,to,amount\n1,2,7\n");
        assertThat(bench.refused("g", BOTH + " --merge"))
                .contains("line 2: several relationships in the graph have the same ends");
        bench.write("knows.csv", "from,to\n1,3\n");
        assertThat(bench.refused("g", BOTH + " --merge")).contains("line 2: the column 'to' has '3'");
    }

    @Test
    void keysThatCouldNeverMatchTheGraphsStopIt() {
        bench.imported("g", BOTH);
        bench.write("people.csv", "id\n1\nA3\n");
        assertThat(bench.refused("g", "--merge --nodes P=~people.csv"))
                .contains("line 3: the column 'id' has 'A3', which is no integer");
    }

    @Test
    void aFeedThatDoesNotFitTheGraphStopsIt() {
        bench.write("people.csv", "shop,item,price,tags\n1,1,5,a;b\n1,2,6,c\n");
        bench.imported("g", "--nodes P=~people.csv --key shop,item --type tags=string[]");
        Map.of(
                        "shop,item,price\n1,1,n/a\n",
                                "has the type integer there. If that stands for no value, pass --null 'n/a'",
                        "shop,item,price\n1,1,7\n1,2,free\n",
                                "line 3: the column 'price' has 'free', but the graph has the type integer",
                        "shop,item,tags\n1,1,x;y\n", "the graph has lists there",
                        "item,price\n1,7\n", "tells P nodes apart by ['shop', 'item']")
                .forEach(
                        (feed, problem) -> {
                            bench.write("feed.csv", feed);
                            assertThat(bench.refused("g", "--merge --nodes P=~feed.csv")).contains(problem);
                        });
        bench.write("feed.csv", "price,item,shop\n7,2,1\n");
        assertThat(bench.imported("g", "--merge --nodes P=~feed.csv"))
                .hasSize(2)
                .contains("(P {item: 2, price: 7, shop: 1, tags: ['c']})");
    }

    @Test
    void aJsonFeedChangesOnlyWhatEachObjectMentions() {
        bench.write("people.csv", "id,name,born\n1,Ada,1990-03-04\n2,Bo,1985-12-31\n");
        bench.imported("g", "--nodes P=~people.csv");
        bench.write(
                "feed.jsonl",
                "{\"id\": 1, \"name\": null, \"x\": 1}\n{\"id\": 2, \"born\": \"1986-01-01\", \"X\": 2}\n");
        assertThat(bench.imported("g", "--merge --nodes P=~feed.jsonl"))
                .containsExactly(
                        "(P {X: 2, born: date('1986-01-01'), id: 2, name: 'Bo'})",
                        "(P {born: date('1990-03-04'), id: 1, x: 1})");
    }

    @Test
    void objectsWithKeysOfTheirOwnAreTakenWhole() {
        String objects =
                IntStream.range(0, 70)
                        .mapToObj("{\"id\": %1$s, \"k%1$s\": 1}\n"::formatted)
                        .collect(Collectors.joining());
        bench.write("p.jsonl", objects);
        bench.write("feed.jsonl", objects.replace("k", "m") + "{\"id\": 0, \"k0\": null}");

        assertThat(bench.imported("g", "--nodes P=~p.jsonl")).hasSize(70).contains("(P {id: 7, k7: 1})");
        assertThat(bench.imported("g", "--merge --nodes P=~feed.jsonl"))
                .hasSize(70)
                .contains("(P {id: 7, k7: 1, m7: 1})", "(P {id: 0, m0: 1})");
    }

    @Test
    void aJsonValueIsNeverLostOrCutShort() {
        bench.write(
                "p.jsonl", "{\"id\": 1, \"a\": \"5\", \"b\": 2.0}\n{\"id\": 2, \"a\": \"x\", \"b\": 2.5, \"c\": {}}\n");
        assertThat(bench.refused("g", "--nodes ~p.jsonl --type a=integer"))
                .contains("line 2: the column 'a' has 'x', which is no integer");
        assertThat(bench.refused("g", "--nodes ~p.jsonl --type b=integer"))
                .contains("line 2: the column 'b' has 2.5, which is no integer");
        assertThat(bench.refused("g", "--nodes ~p.jsonl")).contains("line 2: the column 'c' has {}", "--type c=ignore");
        bench.write("p.json", "// people\n[{\"id\": 1, \"a\": 2}]");
        assertThat(bench.refused("g", "--nodes ~p.json")).contains("line 1: this is not valid JSON");
    }

    @Test
    void aGlobPassesOverLitterAndAnEmptyPart() {
        bench.write("part0.csv", "id,name,age\n");
        bench.write("part1.csv", "id,name,city\n1,Ada,Oslo\n");
        bench.write(".part1.csv", "\0");
        assertThat(bench.imported("g", "--nodes P=~*part?.csv"))
                .containsExactly("(P {city: 'Oslo', id: 1, name: 'Ada'})");
    }

    @Test
    void aDryRunWritesNothingAndPrintsAScriptThatDoesTheSame() {
        bench.write("people.csv", "Title\nid;\"na`me}) //\n\";born\n1;Ada;04.03.1990\n;;\n2;Bo;\n");
        assertThat(bench.tryImport("g", "--dry-run " + BOTH)).isZero();
        assertThat(bench.path("g")).doesNotExist();
        assertThat(bench.out)
                .contains(
                        "// '~people.csv': 2 rows",
                        "integer, the key",
                        "'born'        date",
                        "integer, the start: 'P'");
        bench.write("script", bench.out.replace("'~", "'"));
        assertThat(bench.run("query", "--data", "~byScript", "--import-dir", "~", "-f", "~script"))
                .as(() -> bench.messages)
                .isZero();
        assertThat(bench.graph("byScript")).hasSize(3).isEqualTo(bench.imported("g", BOTH));
    }

    @Test
    void neo4jsFilesWorkAsTheyAre() {
        bench.write("head.csv", "code:ID(Ship)|name|built:int|:LABEL|x:IGNORE|:IGNORE|holds:long[]|ok:boolean\n");
        bench.write("ships-2.csv", "1|'A|B'|007|Old+Big|a|b|1+2|TRUE\n");
        bench.write("ships-10.csv", "2|''|||||''|no\n");
        bench.write(
                "ports.csv",
"""
:ID(Port)|at:point{crs:WGS-84}|open:time{timezone:+02:00}|since:datetime{timezone:Europe/Oslo}|stay:duration
1|{latitude: 59.5, longitude: 10}|08:00|2020-06-01T12:00|P2D
""");
        bench.write("calls.csv", ":START_ID(Ship)|n:float|:END_ID(Port)|:TYPE\n1|1.5|1|LEFT\n2||1|\n");
        String first = "(Big:Old:Ship {built: 7, code: 1, holds: [1, 2], name: 'A|B', ok: true})";
        String second = "(Ship {code: 2, name: '', ok: false})";
        String port =
                "( {at: point({x: 10.0, y: 59.5, crs: 'wgs-84'}), open: time('08:00:00+02:00'), since: datetime('2020-06-01T12:00:00+02:00[Europe/Oslo]'), stay: duration('P2D')})";
        assertThat(
                        bench.imported(
                                "g",
                                "--delimiter=U+007C --array-delimiter=+ --quote=' --id-type=INTEGER --multiline-fields=true"
                                        + " --nodes=Ship=~head.csv,~ships-.* --nodes=~ports.csv --relationships=CALLS=~calls.csv"))
                .containsExactly(
                        port, first, first + "-[LEFT {n: 1.5}]->" + port, second, second + "-[CALLS]->" + port);
        assertThat(bench.schema("g")).isEmpty();
    }

    @Test
    void oneIdSpaceSpansLabelsAndFiles() {
        bench.write("a.csv", "a:ID,b:ID,:LABEL\nx,1,A\n");
        bench.write("b.csv", "name:ID\ny\n");
        bench.write("r.csv", ":START_ID,:END_ID\nx1,y\n");
        String arguments = "--nodes ~a.csv B=~b.csv --relationships R=~r.csv";
        assertThat(bench.imported("g", arguments)).contains("(A {a: 'x', b: '1'})-[R]->(B {name: 'y'})");
        bench.write("r.csv", ":END_ID,:START_ID,:START_ID\ny,x,1\n");
        assertThat(bench.imported("parts", arguments)).isEqualTo(bench.graph("g"));
        bench.write("b.csv", "name:ID\ny\nx1\n");
        assertThat(bench.refused("h", arguments))
                .contains("'~b.csv', line 3: the column 'name:ID' has 'x1', which is already the key");
        bench.write("b.csv", "name:ID,n:integre\ny,1\n");
        assertThat(bench.refused("h", arguments)).contains("'n:integre' has an unknown type");
    }

    @Test
    void thePartsOfAnIdAreKeptApart() {
        bench.write("a.csv", "a:ID,b:ID\n1,23\n12,3\n");
        bench.write("r.csv", ":START_ID,:START_ID,:END_ID,:END_ID\n12,3,1,23\n");
        assertThat(bench.imported("g", "--nodes A=~a.csv --relationships R=~r.csv"))
                .contains("(A {a: '12', b: '3'})-[R]->(A {a: '1', b: '23'})");
    }

    @Test
    void filesWithTypesOfTheirOwnJoinTheOthers() {
        bench.write("more.jsonl", "{\"id\": 3, \"tags\": [\"a\"]}\n{\"id\": 4, \"born\": \"1990-03-04\"}\n");
        bench.write("knows.json", "[{\"from\": 1, \"to\": 4}, {\"from\": 3, \"to\": 5}]");
        String arguments = "--nodes P=~people.csv,~more.jsonl --relationships KNOWS=~knows.json --type born=date";
        assertThat(bench.refused("g", arguments))
                .contains("'~knows.json', row 2: the column 'to' has 5, which is the key of no P");
        assertThat(bench.imported("g", arguments + " --skip-bad-relationships"))
                .hasSize(5)
                .contains("(P {id: 3, tags: ['a']})", ADA + "-[KNOWS]->(P {born: date('1990-03-04'), id: 4})");
    }

    @Test
    void wrongUsageAndMissingFilesAreToldApart() {
        assertThat(bench.run("import", "--nodes", "~people.csv")).isEqualTo(2);
        assertThat(bench.messages).contains("--data");
        assertThat(bench.tryImport("g", "--nodes P=~nobody.csv")).isOne();
        assertThat(bench.messages).contains("There is no file '~nobody.csv'.");
        assertThat(bench.path("g")).doesNotExist();
    }
}
