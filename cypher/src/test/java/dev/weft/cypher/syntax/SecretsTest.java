package dev.weft.cypher.syntax;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.cypher.bind.Binder;
import dev.weft.engine.error.WeftException;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

import java.util.List;
import java.util.Map;

class SecretsTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            textBlock =
                    """
        CREATE USER ada SET PASSWORD 'xyzzy' CHANGE NOT REQUIRED; RETURN 'a' | CREATE USER ada SET PASSWORD ****** CHANGE NOT REQUIRED; RETURN 'a'
        alter current user set password from '😀xyzzy' to 'xyzzy'            | alter current user set password from ****** to ******
        ALTER USER ada SET /* why */ PLAINTEXT PASSWORD 'xyzzy'              | ALTER USER ada SET /* why */ PLAINTEXT PASSWORD ******
        LOAD CSV FROM '😀' + 'https://a:x@y@host/😀.csv?key=x' AS r RETURN r | LOAD CSV FROM '😀' + 'https://******@host/😀.csv?******' AS r RETURN r
        MATCH (u {name: 'a', password: 'x'}) SET u.oldPassword = 'x'         | MATCH (u {name: 'a', password: ******}) SET u.oldPassword = ******
        RETURN 'ALTER USER ada SET PASWORD \\'x\\'', 'a'                      | RETURN 'ALTER USER ada SET PASWORD \\'******', 'a'
        ALTER USER $name SET PASSWORD $password                              |
        SHOW CURRENT USER YIELD user RETURN user + 'a'                       |
        CREATE user = (password:User) SET password.hint = 'a'                |
        RETURN 'SET PASSWORD', 'https://host/a@b'                            |
        """)
    void onlySecretsAreBlanked(String text, String blanked) {
        assertThat(Secrets.blank(text)).isEqualTo(blanked == null ? text : blanked);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CREATE USER ada SET PASSWORD xyzzy",
                "CREATE USER ada SET PASSWORD = 'xyzzy'",
                "CREATE USER ada SET PASWORD 'xyzzy'",
                "CRATE USER ada SET PASSWORD 'xyzzy'",
                "CREATE USER ada IDENTIFIED BY 'xyzzy'",
                "CREATE USER 'ada' SET PASSWORD 'xyzzy'",
                "CREATE USER ada SET PASSWORD 'xyzzy",
                "CREATE USER ada SET PASSWORD 'it's; xyzzy'",
                "CREATE USER ada SET PASSWORD 'it'//xyzzy'\nOOPS",
                "CREATE USER ada SET PASSWORD 1xyzzy",
                "CREATE USER ada\nSET PASSWORD '\\uxyzzy'",
                "CREATE USER ada SET PASSWORD 'xyzzy' SET HOME DATABASE a",
                "ALTER CURRENT USER SET PASSWORD 'xyzzy'",
                "CALL dbms.security.createUser('ada', 'xyzzy')",
                "CRATE USER ada SET PLAINTEXT PASSWORD 'xyzzy'",
                "CREATE USER ada SET PASSWORD 'it'$xyzzy'",
                "CREATE USER ada SET PASSWORD 'it'//xyzzy'\nSET",
                "LOAD CSV FROM 'https://ada:xyzzy@host AS row",
                "LOAD CSV 'https://ada:xyzzy@host' AS row",
                "CALL apoc.periodic.iterate(\"LOAD CSV FROM 'https://host/a?xyzzy' AS row RETURN row\")",
                "CALL apoc.periodic.iterate('RETURN 1', \"CREATE USER ada SET PASSWORD 'xyzzy'\"",
                "CREATE ({password: 'xyzzy})",
                "SET PASSWORD FOR ada TO 'xyzzy'",
                "RETURN 1; CREATE USER ada SET PASSWORD 'xyzzy'",
                "LOAD CSV FROM 'https://ada:xyzzy@host' AS row RETURN nothing"
            })
    void aMistakeGivesNoSecretAway(String text) {
        assertThat(Secrets.blank(text)).doesNotContain("xy");
        assertThatThrownBy(() -> Binder.bind(text)).isInstanceOf(WeftException.class).message().doesNotContain("xy");
    }

    @Test
    void parametersAreBlankedByTheirStatementTheirNameOrTheirForm() {
        Map<String, Object> given = Map.of("a", 1L, "newPassword", "x", "url", "http://host/a?x");
        assertThat(Secrets.blank("ALTER USER ada SET PASSWORD $a", given).values()).containsOnly("******");
        assertThat(Secrets.blank("RETURN $a, $newPassword, $`url`", given))
                .isEqualTo(Map.of("a", 1L, "newPassword", "******", "url", "http://host/a?******"));
        assertThat(Secrets.blank("RETURN $a", given)).containsEntry("url", "******");
        assertThat(Secrets.blank(Map.of("rows", List.of(given, "{\"password\": \"x\"}"))))
                .isEqualTo(Map.of("rows", List.of(Secrets.blank(given), "{\"password\"******")));
    }
}
