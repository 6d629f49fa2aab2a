package dev.weft.cypher.function;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/// Related functions, declared together.
public final class Family {
    private final Map<String, ScalarFunction> byName = new HashMap<>();

    private final Category category;

    public Family(Category category) {
        this.category = category;
    }

    public ScalarFunction add(String name, String signature, String description, Rule rule) {
        boolean callable = Character.isLowerCase(name.charAt(0)) && name.indexOf(' ') < 0;
        ScalarFunction function =
                new ScalarFunction(name, callable ? category : Category.OPERATOR, signature, description, rule);
        byName.put(name.toLowerCase(Locale.ROOT), function);
        return function;
    }

    public Map<String, ScalarFunction> byLowerCaseName() {
        return byName;
    }
}
