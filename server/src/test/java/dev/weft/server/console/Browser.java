package dev.weft.server.console;

import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.abort;

import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/// Headless Chromium, and what a user does with the page in it.
final class Browser implements AutoCloseable {
    private static final String REQUIRED = "WEFT_REQUIRE_BROWSER";
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    final ChromeDriver driver;

    /// Without a browser the tests are skipped, or fail if the variable [#REQUIRED] is set.
    Browser() {
        File chromium = onPath("chromium", "chromium-browser", "google-chrome");
        var service = new ChromeDriverService.Builder().usingDriverExecutable(onPath("chromedriver")).build();
        var options = new ChromeOptions().setBinary(chromium);
        options.addArguments(
                "--headless",
                "--window-size=1200,900",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        options.setCapability(ChromeOptions.LOGGING_PREFS, Map.of(LogType.BROWSER, "SEVERE"));
        driver = new ChromeDriver(service, options);
        driver.manage().timeouts().implicitlyWait(PATIENCE).scriptTimeout(PATIENCE);
    }

    WebElement find(String selector) {
        return driver.findElement(By.cssSelector(selector));
    }

    /// Waits until the first such element shows the text, and gives all that it shows.
    String await(String selector, String text) {
        return String.valueOf(
                driver.executeAsyncScript(
                        """
                        const [selector, text, done] = arguments;
                        (function look() {
                          const found = document.querySelector(selector);
                          found?.checkVisibility() && found.innerText.includes(text) ? done(found.innerText) : setTimeout(look, 10);
                        })();
                        """,
                        selector,
                        text));
    }

    void press(String button) {
        await("body", button);
        driver.findElement(By.xpath("//button[not(@disabled) and (.='%s' or *='%1$s')]".formatted(button))).click();
    }

    /// Puts a script in the editor, and presses Ctrl-Enter.
    void run(String script) {
        driver.executeScript(
                "const editor = arguments[0].CodeMirror; editor.setValue(arguments[1]); editor.focus()",
                find(".CodeMirror"),
                script);
        type(Keys.CONTROL, Keys.ENTER);
    }

    void type(Keys modifier, Keys key) {
        new Actions(driver).keyDown(modifier).sendKeys(key).keyUp(modifier).perform();
    }

    /// A graph of one node has it in the middle.
    void clickMiddle(String selector) {
        new Actions(driver, Duration.ZERO).moveToElement(find(selector)).click().perform();
    }

    /// Scripts' errors and breaches of the security policy, since the last call. A refused request is neither.
    List<String> errors() {
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .map(LogEntry::getMessage)
                .filter(message -> !message.matches(".*/api/\\w+ - Failed to load resource.*"))
                .toList();
    }

    @Override
    public void close() {
        driver.quit();
    }

    private static File onPath(String... names) {
        for (String folder : System.getenv("PATH").split(File.pathSeparator, -1)) {
            for (String name : names) {
                if (Files.isExecutable(Path.of(folder, name))) {
                    return Path.of(folder, name).toFile();
                }
            }
        }
        String problem = "There is no " + names[0] + " on PATH.";
        if (System.getenv(REQUIRED) != null) {
            return fail(problem + " " + REQUIRED + " is set, so the console's browser tests may not be skipped.");
        }
        System.err.println(
                "SKIPPED: the console's browser tests. " + problem + " Install chromium and chromium-driver.");
        return abort(problem);
    }
}
