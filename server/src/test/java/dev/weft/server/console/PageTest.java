package dev.weft.server.console;

import static dev.weft.server.console.ConsoleServer.ENDLESS;
import static dev.weft.server.console.ConsoleServer.PASSWORD;
import static dev.weft.server.console.ConsoleServer.await;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/// The page in a browser. Each test has a server, and so an origin, of its own.
@Timeout(120)
class PageTest {
    private static Browser browser;
    @AutoClose private final ConsoleServer server;

    PageTest(@TempDir Path uploads) throws IOException {
        server = new ConsoleServer(uploads);
    }

    @BeforeAll
    static void startBrowser() {
        browser = new Browser();
    }

    /// It is null if the tests were skipped.
    @AfterAll
    static void stopBrowser() {
        if (browser != null) {
            browser.close();
        }
    }

    @AfterEach
    void noScriptFailed() {
        assertThat(browser.errors()).isEmpty();
    }

    @Test
    void aNewcomerMakesAGraphAndFindsAMistake() {
        open();
        browser.press("Make a tiny graph");
        browser.await(".tally", "6 nodes, 5 relationships");
        assertThat(browser.await("#schema", "ORBITS")).containsSubsequence("Moon", "3", "Planet", "2");
        browser.await("#memory-uses", "records");

        browser.run("PROFILE MATCH (m:Moon) RETURN m.name");
        browser.await(".plan", "NodeByLabelScan");

        browser.run("RETURN '😀'; // RETURN typo\nRETURN typo");
        browser.await(".failure", "Statement 2 stopped the script");
        assertThat(browser.find(".mistake:not(.cm-comment)").getText()).isEqualTo("typo");

        browser.type(Keys.ALT, Keys.ARROW_UP);
        browser.await(".CodeMirror", "PROFILE");
    }

    @Test
    void storedTextStaysTextAndIntegersStayExact() {
        String markup = "<img src=x onerror=alert(1)>";
        server.run("CREATE (n:`%s` {`%1$s`: '%1$s', big: 9007199254740993})-[:`%1$s`]->(n)".formatted(markup));
        open();
        browser.press(markup);
        browser.await(".tally", "1 node");
        browser.press("Table");
        browser.find("td .cell").click();
        assertThat(browser.await(".view:not([hidden]) .inspector", markup)).contains("9007199254740993");
        assertThat(browser.driver.executeScript("return document.querySelectorAll('img[src=x]').length")).isEqualTo(0L);
    }

    @Test
    void aHubAndALargeResultAreCappedVisibly() {
        server.run("CREATE (h:Hub) WITH h UNWIND range(1, 100000) AS i CREATE (h)-[:HAS]->(:Leaf {id: i})");
        open();
        browser.press("Hub");
        browser.await(".tally", "1 node");
        browser.clickMiddle(".canvas");
        browser.await(".inspector", "Showing 50 of its 100,000 relationships");
        browser.press("Show 50 more");
        browser.await(".tally", "101 nodes, 100 relationships");

        browser.run("MATCH (n:Leaf) RETURN n.id");
        browser.await(".notices", "more rows than the 1,000 shown");
        browser.press("Next");
        browser.await(".pager", "Rows 101 to 200 of 1,000");
    }

    @Test
    void eitherButtonAndLeavingThePageStopAStatement() throws Exception {
        open();
        for (String button : List.of("#run", "#running button")) {
            browser.run(ENDLESS);
            browser.await("#result", "Running");
            browser.find(button).click();
            browser.await(".failure", "Cancelled");
            browser.await("#idle", "Nothing is running");
        }
        browser.run(ENDLESS);
        await(() -> server.isRunning(ENDLESS));
        browser.driver.get("about:blank");
        await(() -> !server.isRunning(ENDLESS));
    }

    @Test
    void filesAreImportedWithTheirQuestionsAnswered(@TempDir Path files) throws Exception {
        open();
        browser.await(".welcome", "empty");
        Path people = Files.writeString(files.resolve("person.csv"), "id,born\n1,03/04/1990\n2,05/06/1985\n");
        browser.find("#file").sendKeys(people.toString());
        assertThat(browser.await("#import-messages", "the day or the month first")).doesNotContain("--");
        browser.press("Day first");
        browser.await("#import-preview", "integer, the key");
        browser.press("Import");
        browser.await("#import", "Imported 2 nodes");
        assertThat(server.count("(:Person {born: date('1990-04-03')})")).isOne();
        browser.press("Close");

        browser.driver.executeScript(
                """
                const dataTransfer = new DataTransfer();
                dataTransfer.items.add(new File(['from,to\\n1,2\\n2,9\\n'], 'knows.csv'));
                dispatchEvent(new DragEvent('drop', {dataTransfer}));
                """);
        browser.await("#import-preview", "the start: 'Person'");
        browser.press("Import");
        browser.press("Skip such rows");
        browser.press("Import");
        assertThat(browser.await("#import", "Imported 1 relationship")).contains("Skipped 1 row");
        browser.press("Show some");
        browser.await(".tally", "2 nodes, 1 relationship");

        browser.find("#file").sendKeys(people.toString());
        browser.await("#import-preview", "born");
        browser.press("Close");
        await(() -> server.uploadFolders().isEmpty());
    }

    @Test
    void aReaderLogsInChangesThePasswordAndIsDropped() throws InterruptedException {
        server.addReader("ann", "CHANGE REQUIRED");
        open();
        logIn("ann", "not the password");
        browser.await("#login-problem", "wrong");
        logIn("ann", PASSWORD);
        browser.await("#login-change", "must be changed");
        browser.find("[name=newPassword]").sendKeys("another secret", Keys.ENTER);
        assertThat(browser.await("header", "ann (read-only)")).doesNotContain("Import");
        browser.run("CREATE ({password: 'not for the history'})");
        browser.await(".failure", "Forbidden");
        browser.run("RETURN 'https://host/a?not-for-it-either', mistake");
        browser.await(".failure", "SyntaxError");
        await(() -> String.valueOf(browser.driver.executeScript("return sessionStorage.draft")).contains("a?***"));
        assertThat(browser.driver.executeScript("return JSON.stringify([localStorage, sessionStorage])"))
                .asString()
                .contains("{password: ******}")
                .doesNotContain("not for", "not-for");

        browser.press("Log out");
        logIn("ann", "another secret");
        browser.await("#user", "ann");
        server.run("DROP USER ann");
        assertThat(browser.find("#login:not([hidden])").isDisplayed()).isTrue();
    }

    private void open() {
        browser.driver.get(server.uri().toString());
    }

    private static void logIn(String user, String password) {
        String all = Keys.chord(Keys.CONTROL, "a");
        browser.find("#login:not([hidden]) [name=user]").sendKeys(all, user);
        browser.find("[name=password]").sendKeys(all, password, Keys.ENTER);
    }
}
