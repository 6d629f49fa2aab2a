package dev.weft.cypher.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.cypher.function.Category;
import dev.weft.cypher.procedure.builtin.Procedures;

import org.junit.jupiter.api.Test;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/// Holds `docs/functions.md` to the registries.
class ReferencePageTest {
    private static final Path PAGE = Path.of(System.getProperty("weft.test.data")).resolve("../docs/functions.md");
    private static final String REGENERATE =
            "mvn test -pl cypher -am -Dtest=ReferencePageTest -Dsurefire.failIfNoSpecifiedTests=false -Dweft.docs.write=true";

    @Test
    void isUpToDate() throws IOException {
        if (Boolean.getBoolean("weft.docs.write")) {
            Files.writeString(PAGE, page());
        }
        assertThat(Files.readString(PAGE))
                .as("docs/functions.md is out of date. Regenerate it with: " + REGENERATE)
                .isEqualTo(page());
    }

    @Test
    void listsEachFunctionOnce() {
        assertThat(FunctionEntry.all().stream().map(FunctionEntry::name))
                .doesNotHaveDuplicates()
                .allMatch(name -> name.matches("[a-z][\\w.]*"))
                .contains("toUpper", "count", "coalesce", "reduce", "date.truncate")
                .doesNotContain("negate");
    }

    private static String page() {
        StringBuilder page =
                new StringBuilder(
                        """
                # Functions and procedures

                `SHOW FUNCTIONS` and `SHOW PROCEDURES` list what is on this page. A function's name may be written in any letter case; a
                procedure's may not. A parameter may be left out if its name ends in `?` or it has a default. An integer is accepted
                where a float is expected. Aggregating functions skip nulls, and each takes `DISTINCT`.

                The page is generated from the declarations in the code. After changing one, run:

                ```sh
                %s
                ```
                """
                                .formatted(REGENERATE));
        Map<Category, List<FunctionEntry>> byCategory =
                FunctionEntry.all().stream()
                        .collect(Collectors.groupingBy(FunctionEntry::category, TreeMap::new, Collectors.toList()));
        byCategory.forEach(
                (category, functions) -> {
                    page.append(heading(category.title() + " functions"));
                    functions.forEach(function -> page.append(row(function.signature(), function.description())));
                });
        page.append(heading("Procedures"));
        new Procedures(List.of())
                .all()
                .forEach(procedure -> page.append(row(procedure.signature(), procedure.description())));
        return page.toString();
    }

    private static String heading(String title) {
        return "\n## " + title + "\n\n| signature | description |\n|---|---|\n";
    }

    private static String row(String signature, String description) {
        return "| `" + signature.replace("|", "\\|") + "` | " + description.replace("|", "\\|") + " |\n";
    }
}
