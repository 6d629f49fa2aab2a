package dev.weft.cypher.bind;

import static java.util.Objects.requireNonNull;

import dev.weft.cypher.ast.Expression;
import dev.weft.cypher.ast.Name;
import dev.weft.cypher.ast.PathPattern;
import dev.weft.cypher.ast.PathPattern.Element;
import dev.weft.cypher.ast.PathPattern.Lambda;
import dev.weft.cypher.ast.PathPattern.Link;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Exprs;
import dev.weft.cypher.bound.Pattern;
import dev.weft.cypher.bound.Variable;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// Binds one link that repeats. Within it, a name means the node or relationship of a single repetition.
final class SegmentBinder {
    private final Scope scope;
    private final Scope inside;
    private final Link link;
    private final List<Variable> nodes = new ArrayList<>();
    private final List<Pattern.Leg> legs = new ArrayList<>();
    private final List<Expr> predicates = new ArrayList<>();

    SegmentBinder(Scope scope, Link link) {
        this.scope = scope;
        this.inside = scope.nested();
        this.link = link;
        PathPattern body = link.body();
        if (body == null) {
            bindRelationship();
        } else {
            bindBody(body);
        }
    }

    /// Declares the names in a quantified path pattern as the lists that they are outside it.
    static Set<String> declareGroups(PathPattern body, Scope scope) {
        Set<String> groups = new HashSet<>();
        for (int i = 0; i < body.nodes().size(); i++) {
            if (i > 0) {
                declareGroup(body.links().get(i - 1).relationship().name(), Type.RELATIONSHIP, scope, groups);
            }
            declareGroup(body.nodes().get(i).name(), Type.NODE, scope, groups);
        }
        return groups;
    }

    Pattern.Segment segment(int min, int max) {
        return new Pattern.Segment(min, max, nodes, legs, predicates);
    }

    Typed weight(Lambda weight) {
        return within(weight).bind(weight.body());
    }

    void addGroups(Stretch stretch, NamedPaths paths) {
        if (link.body() != null) {
            inside.own()
                    .forEach((name, local) -> paths.add(requireNonNull(scope.lookUp(name)), stretch.all(local.use())));
        }
    }

    /// A body that occurs at least once shares its ends with the nodes beside it. Saying so of their labels and
    /// properties lets the planner start from either.
    void constrainNeighbours(Variable left, Variable right, List<Expr> conditions) {
        PathPattern body = link.body();
        if (body == null || requireNonNull(link.length()).min() == 0) {
            return;
        }
        List<Expr> implied = new ArrayList<>();
        PatternElements.constrain(withoutWhere(body.nodes().getFirst()), left, Type.NODE, inside, implied);
        PatternElements.constrain(withoutWhere(body.nodes().getLast()), right, Type.NODE, inside, implied);
        List<Variable> locals = segment(1, 1).locals();
        implied.removeIf(condition -> !Collections.disjoint(Exprs.freeVariables(condition), locals));
        conditions.addAll(implied);
    }

    private void bindRelationship() {
        Variable relationship = local(link.relationship().name(), Type.RELATIONSHIP);
        Collections.addAll(nodes, local(null, Type.NODE), local(null, Type.NODE));
        legs.add(leg(link, relationship));
        PatternElements.constrain(link.relationship(), relationship, Type.RELATIONSHIP, inside, predicates);
        Lambda filter = link.traversal() == null ? null : link.traversal().filter();
        if (filter != null) {
            Build.addConjuncts(within(filter).predicate(filter.body()), predicates);
        }
    }

    private void bindBody(PathPattern body) {
        for (Element node : body.nodes()) {
            nodes.add(local(node.name(), Type.NODE));
        }
        for (Link each : body.links()) {
            legs.add(leg(each, local(each.relationship().name(), Type.RELATIONSHIP)));
        }
        for (int i = 0; i < nodes.size(); i++) {
            if (i > 0) {
                Element written = body.links().get(i - 1).relationship();
                PatternElements.constrain(
                        written, legs.get(i - 1).relationship(), Type.RELATIONSHIP, inside, predicates);
            }
            PatternElements.constrain(body.nodes().get(i), nodes.get(i), Type.NODE, inside, predicates);
        }
        for (Expression condition : body.conditions()) {
            Build.addConjuncts(new ExpressionBinder(inside).predicate(condition), predicates);
        }
    }

    static Pattern.Leg leg(Link link, Variable relationship) {
        return new Pattern.Leg(relationship, link.direction(), LabelBinder.alternatives(link.relationship().labels()));
    }

    private Variable local(@Nullable Name name, Type type) {
        if (name == null) {
            return PatternElements.anonymous(scope.binding);
        }
        Symbol earlier = inside.own().get(name.text());
        if (earlier == null) {
            return inside.define(name.text(), type).use();
        }
        return PatternElements.copy(
                PatternElements.reuse(earlier, name, type.kind(), scope.binding), scope.binding, predicates);
    }

    private ExpressionBinder within(Lambda lambda) {
        Scope names = scope.nested();
        names.own().put(lambda.relationship().text(), new Symbol(legs.getFirst().relationship(), Type.RELATIONSHIP));
        names.own().put(lambda.node().text(), new Symbol(nodes.getLast(), Type.NODE));
        return new ExpressionBinder(names);
    }

    private static void declareGroup(@Nullable Name name, Type type, Scope scope, Set<String> groups) {
        if (name != null && groups.add(name.text())) {
            scope.declare(name, Type.listOf(type));
        }
    }

    private static Element withoutWhere(Element node) {
        return new Element(node.name(), node.labels(), node.properties(), null, node.span());
    }
}
