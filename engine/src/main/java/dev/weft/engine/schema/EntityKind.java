package dev.weft.engine.schema;

import java.util.Locale;

public enum EntityKind {
    NODE("Node", "label"),
    RELATIONSHIP("Relationship", "type");

    private final String title;
    private final String classifier;

    EntityKind(String title, String classifier) {
        this.title = title;
        this.classifier = classifier;
    }

    /// As in `Node(7)`.
    public String describe(int id) {
        return title + "(" + id + ")";
    }

    /// As in ``with label `Person` ``.
    public String having(String label) {
        return "with " + classifier + " `" + label + "`";
    }

    public String title() {
        return title;
    }

    public String noun() {
        return name().toLowerCase(Locale.ROOT);
    }
}
