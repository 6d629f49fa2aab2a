package dev.weft.engine.redo;

import static java.util.Objects.requireNonNull;

import dev.weft.engine.log.Frame;
import dev.weft.engine.log.FrameKind;
import dev.weft.engine.log.FrameSink;
import dev.weft.engine.packet.Packet;
import dev.weft.engine.schema.Definition;
import dev.weft.engine.schema.EntityKind;
import dev.weft.engine.schema.Rule;
import dev.weft.engine.schema.RuleKind;
import dev.weft.engine.schema.Setting;
import dev.weft.engine.schema.Subject;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/// The whole schema, which replaces the one before it.
///
/// ```
/// count | for each definition: id, name, kind, entity, label, count of keys, keys, property type or ""
///       | and for a search index: count of further labels, those, count of settings, for each its key and its value
/// ```
public final class SchemaFrames {
    private static final List<RuleKind> KINDS = List.of(RuleKind.values());

    private SchemaFrames() {}

    public static void write(List<Definition> schema, FrameSink sink) {
        Frame frame = new Frame();
        Packet out = frame.start(FrameKind.SCHEMA);
        out.putNumber(schema.size());
        for (Definition definition : schema) {
            Subject subject = definition.subject();
            out.putNumber(definition.id());
            out.putName(definition.name());
            out.putNumber(KINDS.indexOf(definition.kind()));
            out.putNumber(subject.entity() == EntityKind.NODE ? 0 : 1);
            out.putName(subject.label());
            out.putNumber(subject.keys().size());
            subject.keys().forEach(out::putName);
            out.putName(Objects.requireNonNullElse(definition.rule().propertyType(), ""));
            if (definition.kind().isSearch()) {
                out.putNumber(subject.labels().size() - 1);
                subject.labels().stream().skip(1).forEach(out::putName);
                out.putNumber(definition.rule().settings().size());
                definition
                        .rule()
                        .settings()
                        .forEach(
                                (setting, value) -> {
                                    out.putName(setting.key());
                                    out.putName(value.toString());
                                });
            }
        }
        frame.sendTo(sink);
    }

    public static List<Definition> read(Packet in) {
        List<Definition> schema = new ArrayList<>();
        for (int count = in.smallNumber(); count > 0; count--) {
            long id = in.number();
            String name = in.name();
            RuleKind kind = KINDS.get(in.smallNumber());
            EntityKind entity = in.number() == 0 ? EntityKind.NODE : EntityKind.RELATIONSHIP;
            List<String> labels = new ArrayList<>(List.of(in.name()));
            String[] keys = new String[in.count()];
            Arrays.setAll(keys, _ -> in.name());
            String type = in.name();
            for (int more = kind.isSearch() ? in.smallNumber() : 0; more > 0; more--) {
                labels.add(in.name());
            }
            Map<Setting, Object> settings = new EnumMap<>(Setting.class);
            for (int more = kind.isSearch() ? in.smallNumber() : 0; more > 0; more--) {
                Setting setting = requireNonNull(Setting.find(kind, in.name()));
                settings.put(setting, setting.parse(in.name()));
            }
            Subject subject = new Subject(entity, List.copyOf(labels), List.of(keys));
            schema.add(new Definition(id, name, new Rule(kind, subject, type.isEmpty() ? null : type, settings)));
        }
        return schema;
    }
}
