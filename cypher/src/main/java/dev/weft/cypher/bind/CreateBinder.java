package dev.weft.cypher.bind;

import dev.weft.cypher.ast.Expression;
import dev.weft.cypher.ast.Labels;
import dev.weft.cypher.ast.Name;
import dev.weft.cypher.ast.PathPattern;
import dev.weft.cypher.ast.PathPattern.Element;
import dev.weft.cypher.ast.PathPattern.Link;
import dev.weft.cypher.bind.Type.Kind;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.NewElement;
import dev.weft.cypher.bound.Pattern;
import dev.weft.cypher.bound.Variable;
import dev.weft.engine.value.Direction;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/// Turns the paths of one CREATE or MERGE into the elements to make and, for MERGE, the pattern that finds them.
final class CreateBinder {
    private final Scope scope;
    private final Binding binding;
    private final ExpressionBinder expressions;
    private final LabelBinder labels;
    private final boolean merge;
    private final String keyword;

    private final List<NewElement> elements = new ArrayList<>();
    private final Set<Variable> nodes = new LinkedHashSet<>();
    private final List<Pattern.Edge> edges = new ArrayList<>();
    private final List<Expr> predicates = new ArrayList<>();

    CreateBinder(Scope scope, boolean merge) {
        this.scope = scope;
        this.binding = scope.binding;
        this.expressions = new ExpressionBinder(scope);
        this.labels = new LabelBinder(expressions);
        this.merge = merge;
        this.keyword = merge ? "MERGE" : "CREATE";
    }

    List<NewElement> elements() {
        return elements;
    }

    Pattern pattern() {
        return new Pattern(List.copyOf(nodes), edges, List.of(), predicates);
    }

    /// Returns the path that has been made. Its name, if it has one, is for the caller to declare.
    Expr.PathOf add(PathPattern path) {
        if (path.search() != PathPattern.Search.ALL) {
            throw binding.error(path.span(), "A shortest path cannot be used in " + keyword);
        }
        if (!path.subpaths().isEmpty() || !path.conditions().isEmpty()) {
            throw binding.error(path.span(), "A parenthesized path cannot be used in " + keyword);
        }
        Variable start = node(path.nodes().getFirst(), path.links().isEmpty());
        Variable left = start;
        List<Variable> hops = new ArrayList<>();
        for (int i = 0; i < path.links().size(); i++) {
            Variable right = node(path.nodes().get(i + 1), false);
            hops.add(relationship(path.links().get(i), left, right));
            left = right;
        }
        return new Expr.PathOf(start, hops);
    }

    private Variable node(Element node, boolean alone) {
        refuseWhere(node);
        Name name = node.name();
        Symbol bound = name == null ? null : scope.find(name.text(), name.span());
        Variable variable;
        if (name != null && bound != null) {
            if (alone || node.labels() != null || node.properties() != null) {
                throw binding.error(
                        name.span(),
                        "Variable `"
                                + name.text()
                                + "` already declared. "
                                + keyword
                                + " can only attach relationships to it, with no labels or properties");
            }
            variable = PatternElements.reuse(bound, name, Kind.NODE, binding);
        } else {
            List<Expr> names = labels.written(node.labels());
            Expr properties = properties(node.properties());
            variable = declare(name, Type.NODE);
            elements.add(new NewElement.NewNode(variable, names, properties));
            require(variable, Type.NODE, names, properties);
        }
        nodes.add(variable);
        return variable;
    }

    private Variable relationship(Link link, Variable left, Variable right) {
        Element relationship = link.relationship();
        refuseWhere(relationship);
        if (relationship.name() != null) {
            scope.requireNew(relationship.name());
        }
        if (link.length() != null) {
            throw binding.error(relationship.span(), "Variable length relationships cannot be used in " + keyword);
        }
        if (!(relationship.labels() instanceof Labels.Named || relationship.labels() instanceof Labels.Dynamic)) {
            throw binding.error(
                    relationship.span(),
                    "Exactly one relationship type must be specified for " + keyword + ", as in -[:KNOWS]->");
        }
        if (link.direction() == Direction.BOTH && !merge) {
            throw binding.error(relationship.span(), "Only directed relationships are supported in CREATE");
        }
        Expr type = labels.written(relationship.labels()).getFirst();
        Expr properties = properties(relationship.properties());
        Variable variable = declare(relationship.name(), Type.RELATIONSHIP);
        boolean reversed = link.direction() == Direction.INCOMING;
        elements.add(
                new NewElement.NewRelationship(
                        variable, reversed ? right : left, type, reversed ? left : right, properties));
        List<String> types = LabelBinder.alternatives(relationship.labels());
        edges.add(new Pattern.Edge(variable, left, right, link.direction(), types, null));
        require(variable, Type.RELATIONSHIP, types.isEmpty() ? List.of(type) : List.of(), properties);
        return variable;
    }

    private void require(Variable variable, Type type, List<Expr> names, Expr properties) {
        if (merge) {
            Typed entity = new Typed(new Expr.Ref(variable), type);
            names.forEach(name -> predicates.add(labels.hasNames(entity, name, false)));
            PatternElements.addEqualities(variable, (Expr.MapOf) properties, predicates);
        }
    }

    private Expr properties(@Nullable Expression written) {
        if (written == null) {
            return new Expr.MapOf(List.of(), List.of());
        }
        return merge ? PatternElements.literalMap(written, expressions, keyword) : expressions.bind(written).expr();
    }

    private Variable declare(@Nullable Name name, Type type) {
        return name == null ? PatternElements.anonymous(binding) : scope.declare(name, type).use();
    }

    private void refuseWhere(Element element) {
        if (element.where() != null) {
            throw binding.error(element.where().span(), "WHERE is not allowed in a pattern of " + keyword);
        }
    }
}
