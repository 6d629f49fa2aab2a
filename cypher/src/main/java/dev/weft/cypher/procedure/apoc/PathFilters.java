package dev.weft.cypher.procedure.apoc;

import dev.weft.cypher.procedure.Options;
import dev.weft.cypher.procedure.ProcedureContext;
import dev.weft.engine.graph.GraphReader;
import dev.weft.engine.value.NodeRef;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// Reads the settings of `apoc.path.*` that say which nodes a path may pass, and where it may end.
final class PathFilters {
    /// What becomes of a path that has reached a node.
    record Verdict(boolean isResult, boolean goesOn) {}

    private static final Pattern UNESCAPED_COLON = Pattern.compile("(?<!\\\\):");

    private final GraphReader reader;

    /// By their signs: `+` allows, `-` denies, `>` may end a path, and `/` must. Each entry has labels that a node
    /// needs all of.
    private final Map<Character, List<List<String>>> labels = new HashMap<>();

    private final Set<NodeRef> allowed;
    private final Set<NodeRef> denied;
    private final Set<NodeRef> ends;
    private final Set<NodeRef> terminators;

    // A list restricts the search even if none of its nodes exists.
    private final boolean allowsByNode;
    private final boolean endsByNode;

    private final boolean filtersStart;
    private final long minLevel;

    PathFilters(ProcedureContext context, Options options) {
        if (options.entries().get("sequence") != null) {
            throw Options.invalid(
                    "sequence", "none, since a quantified path pattern does that", options.entries().get("sequence"));
        }
        reader = context.graph().newReader();
        for (String entry : entries(options, "labelFilter")) {
            boolean signed = "+->/".indexOf(entry.charAt(0)) >= 0;
            List<String> names =
                    UNESCAPED_COLON
                            .splitAsStream(entry.substring(signed ? 1 : 0))
                            .map(name -> name.replace("\\:", ":").replace("`", ""))
                            .filter(name -> !name.isEmpty() && !name.equals("*"))
                            .toList();
            labels.computeIfAbsent(signed ? entry.charAt(0) : '+', _ -> new ArrayList<>()).add(names);
        }
        String allowing = isGiven(options, "allowlistNodes") ? "allowlistNodes" : "whitelistNodes";
        allowsByNode = isGiven(options, allowing);
        endsByNode = isGiven(options, "endNodes") || isGiven(options, "terminatorNodes");
        allowed = nodes(context, options, allowing);
        denied = nodes(context, options, isGiven(options, "denylistNodes") ? "denylistNodes" : "blacklistNodes");
        ends = nodes(context, options, "endNodes");
        terminators = nodes(context, options, "terminatorNodes");
        filtersStart = options.truth("filterStartNode", false);
        minLevel = options.integer("minLevel", -1, -1);
    }

    /// The alternatives of a filter.
    static List<String> entries(Options options, String key) {
        Object given = options.entries().get(key);
        String filter = given == null ? "" : Options.required(key, String.class, given);
        if (filter.contains(",")) {
            throw Options.invalid(
                    key, "alternatives joined by '|'. For a sequence, write a quantified path pattern", filter);
        }
        return Stream.of(filter.split("\\|", -1)).map(String::strip).filter(entry -> !entry.isEmpty()).toList();
    }

    /// The nodes that a value names: a node, its id or its elementId, or a list of those.
    static Set<NodeRef> nodesIn(ProcedureContext context, String name, @Nullable Object given) {
        Set<NodeRef> nodes = new LinkedHashSet<>();
        for (Object id : ApocCreate.nodeIds(name, given)) {
            if (context.graph().hasNode((Long) id)) {
                nodes.add(new NodeRef(((Long) id).intValue()));
            }
        }
        return nodes;
    }

    Verdict judge(NodeRef node, int depth) {
        boolean deepEnough = depth >= minLevel;
        boolean endsByLabel = labels.containsKey('>') || labels.containsKey('/');
        if (depth == 0 && !filtersStart) {
            return new Verdict(deepEnough && !endsByLabel && !endsByNode, true);
        }
        List<String> own = labels.isEmpty() ? List.of() : reader.labels(node);
        boolean hasEndLabel = has(own, '>') || has(own, '/');
        boolean isEndNode = ends.contains(node) || terminators.contains(node);
        boolean passes =
                !has(own, '-')
                        && !denied.contains(node)
                        && (hasEndLabel || !labels.containsKey('+') || has(own, '+'))
                        && (isEndNode || !allowsByNode || allowed.contains(node));
        return new Verdict(
                passes && deepEnough && (hasEndLabel || !endsByLabel) && (isEndNode || !endsByNode),
                passes && !(deepEnough && (has(own, '/') || terminators.contains(node))));
    }

    private boolean has(List<String> own, char sign) {
        return !labels.isEmpty() && labels.getOrDefault(sign, List.of()).stream().anyMatch(own::containsAll);
    }

    private static Set<NodeRef> nodes(ProcedureContext context, Options options, String key) {
        return nodesIn(context, key, options.entries().get(key));
    }

    private static boolean isGiven(Options options, String key) {
        Object given = options.entries().get(key);
        return given instanceof List<?> list ? !list.isEmpty() : given != null;
    }
}
