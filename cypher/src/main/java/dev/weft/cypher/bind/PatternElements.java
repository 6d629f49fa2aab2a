package dev.weft.cypher.bind;

import dev.weft.cypher.ast.Expression;
import dev.weft.cypher.ast.Name;
import dev.weft.cypher.ast.PathPattern.Element;
import dev.weft.cypher.bind.Type.Kind;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Variable;

import java.util.List;

/// The variable of one node or relationship in a pattern, and the conditions that it is written with.
final class PatternElements {
    private PatternElements() {}

    static Variable anonymous(Binding binding) {
        return binding.newVariable("anon_".concat(Integer.toString(binding.slots())));
    }

    /// A new variable that must equal `original`.
    static Variable copy(Variable original, Binding binding, List<Expr> conditions) {
        Variable copy = binding.newVariable(original.name());
        conditions.add(Build.call("=", new Expr.Ref(copy), new Expr.Ref(original)));
        return copy;
    }

    static Variable reuse(Symbol symbol, Name name, Kind kind, Binding binding) {
        if (!symbol.type().mayBe(kind)) {
            throw binding.error(
                    name.span(),
                    "Type mismatch: `%s` defined with conflicting type %s (expected %s)"
                            .formatted(name.text(), symbol.type().kind().display(), kind.display()));
        }
        return symbol.use();
    }

    static void constrain(Element element, Variable variable, Type type, Scope names, List<Expr> conditions) {
        ExpressionBinder expressions = new ExpressionBinder(names);
        Typed entity = new Typed(new Expr.Ref(variable), type);
        if (element.labels() != null && (type.is(Kind.NODE) || LabelBinder.alternatives(element.labels()).isEmpty())) {
            Build.addConjuncts(new LabelBinder(expressions).test(element.labels(), entity), conditions);
        }
        if (element.properties() != null) {
            addEqualities(variable, literalMap(element.properties(), expressions, "MATCH"), conditions);
        }
        if (element.where() != null) {
            Build.addConjuncts(expressions.predicate(element.where()), conditions);
        }
    }

    static Expr.MapOf literalMap(Expression properties, ExpressionBinder expressions, String clause) {
        if (!(properties instanceof Expression.MapLiteral map)) {
            throw expressions.binding.error(
                    properties.span(),
                    "Parameter maps cannot be used in " + clause + " patterns. Write a map, such as {id: $map.id}");
        }
        return expressions.map(map.entries());
    }

    static void addEqualities(Variable entity, Expr.MapOf properties, List<Expr> conditions) {
        for (int i = 0; i < properties.keys().size(); i++) {
            Expr property = new Expr.Property(new Expr.Ref(entity), properties.keys().get(i));
            conditions.add(Build.call("=", property, properties.values().get(i)));
        }
    }
}
