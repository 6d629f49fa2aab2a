package dev.weft.server.shell;

import dev.weft.api.PlanDescription;
import dev.weft.server.output.TerminalText;
import dev.weft.server.shell.FittedTable.Cell;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/// A plan as a table. Rows flow upwards, and only an operator with several inputs indents them, so that a long chain
/// stays narrow.
final class PlanTable {
    private PlanTable() {}

    static void print(PlanDescription plan, Screen screen) {
        var table =
                new FittedTable(
                        screen,
                        plan.measured() == null
                                ? List.of("operator", "details", "estimate")
                                : List.of("operator", "details", "estimate", "rows", "ms"));
        add(plan, "", "", plan.measured() != null, table);
        table.end();
    }

    private static void add(PlanDescription plan, String branch, String indent, boolean profiled, FittedTable table) {
        List<Cell> row = new ArrayList<>();
        row.add(new Cell(branch + TerminalText.oneLine(plan.operator()), Screen.PLAIN, false));
        row.add(new Cell(TerminalText.oneLine(plan.details()), Screen.PLAIN, false));
        row.add(number("%,.0f", plan.estimatedRows()));
        if (profiled) {
            var measured =
                    Objects.requireNonNullElse(plan.measured(), new PlanDescription.Measurement(0, Duration.ZERO));
            row.add(number("%,.0f", (double) measured.rows()));
            row.add(number("%,.2f", measured.time().toNanos() / 1e6));
        }
        table.add(row);
        List<PlanDescription> inputs = plan.inputs();
        for (int i = 0; i < inputs.size(); i++) {
            if (inputs.size() == 1) {
                add(inputs.get(i), indent, indent, profiled, table);
            } else if (i < inputs.size() - 1) {
                add(inputs.get(i), indent + "├ ", indent + "│ ", profiled, table);
            } else {
                add(inputs.get(i), indent + "└ ", indent + "  ", profiled, table);
            }
        }
    }

    private static Cell number(String format, double value) {
        return new Cell(String.format(Locale.ROOT, format, value), Screen.PLAIN, true);
    }
}
