package dev.weft.server;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.core.domain.JavaModifier.PUBLIC;
import static com.tngtech.archunit.core.domain.properties.HasModifiers.Predicates.modifier;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.name;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameStartingWith;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;

import org.junit.jupiter.api.Test;

import java.util.List;

/// Holds the code to its layers. This module depends on all the others, so it sees every class.
class ArchitectureTest {
    private static final JavaClasses CLASSES =
            new ClassFileImporter().withImportOption(new ImportOption.DoNotIncludeTests()).importPackages("dev.weft");

    /// The packages of each module, lowest first.
    private static final List<List<String>> MODULES =
            List.of(
                    List.of("dev.weft.engine.."),
                    List.of("dev.weft.importer.."),
                    List.of("dev.weft", "dev.weft.api..", "dev.weft.cypher..", "dev.weft.bulk.."),
                    List.of("dev.weft.bolt.."),
                    List.of("dev.weft.server.."));

    @Test
    void noModuleKnowsTheOnesAboveIt() {
        for (int top = 1; top < MODULES.size(); top++) {
            noClasses()
                    .that()
                    .resideInAnyPackage(packagesOf(0, top))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(packagesOf(top, MODULES.size()))
                    .check(CLASSES);
        }
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("dev.(**)").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void rawMemoryStaysInTheEngine() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.weft.engine..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.lang.foreign..", "dev.weft.engine.memory..")
                .check(CLASSES);
    }

    @Test
    void onlyTheSearchIndexesKnowLucene() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.weft.engine.search")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.apache.lucene..")
                .check(CLASSES);
    }

    @Test
    void onlyTheServersKnowTheNetwork() {
        noClasses()
                .that()
                .resideOutsideOfPackages("dev.weft.bolt..", "dev.weft.server..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("io.netty..")
                .check(CLASSES);
    }

    @Test
    void theServersUseOnlyTheEmbeddedApi() {
        var internal =
                resideInAPackage("dev.weft..")
                        .and(
                                resideOutsideOfPackages(
                                        "dev.weft.bolt..",
                                        "dev.weft.server..",
                                        "dev.weft.api..",
                                        "dev.weft.bulk",
                                        "dev.weft.engine.value",
                                        "dev.weft.engine.column",
                                        "dev.weft.engine.error",
                                        "dev.weft.engine.work"))
                        .and(not(name("dev.weft.Weft")))
                        .and(not(nameMatching("dev.weft.cypher.syntax.(Lexeme|NearNames|ScriptSplitter).*")))
                        .and(not(name("dev.weft.cypher.syntax.Secrets")))
                        .and(not(name("dev.weft.engine.file.Reasons")))
                        .and(not(nameStartingWith("dev.weft.cypher.syntax.Scripts")));
        noClasses()
                .that()
                .resideInAnyPackage("dev.weft.bolt..", "dev.weft.server..")
                .should()
                .dependOnClassesThat(internal)
                .check(CLASSES);
    }

    /// They are among those that are listed in `docs/embedded.md`.
    @Test
    void theEmbeddedApiShowsFewOtherClasses() {
        assertThat(
                        CLASSES.that(resideInAnyPackage("dev.weft", "dev.weft.api").and(modifier(PUBLIC))).stream()
                                .flatMap(type -> type.getMembers().stream())
                                .filter(member -> member.getModifiers().contains(PUBLIC))
                                .flatMap(member -> member.getAllInvolvedRawTypes().stream())
                                .map(JavaClass::getName)
                                .filter(name -> name.startsWith("dev.weft.") && !name.startsWith("dev.weft.api.")))
                .containsOnly(
                        "dev.weft.engine.error.ErrorCode",
                        "dev.weft.engine.value.NodeRef",
                        "dev.weft.engine.work.Cancellation");
    }

    private static String[] packagesOf(int fromModule, int toModule) {
        return MODULES.subList(fromModule, toModule).stream().flatMap(List::stream).toArray(String[]::new);
    }
}
