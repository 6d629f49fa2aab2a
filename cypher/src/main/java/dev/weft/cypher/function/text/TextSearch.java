package dev.weft.cypher.function.text;

import dev.weft.cypher.function.Call;
import dev.weft.cypher.function.Columns;
import dev.weft.cypher.function.Family;
import dev.weft.cypher.function.Rule;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.column.Slice;
import dev.weft.engine.work.Cancellation;

import org.jspecify.annotations.Nullable;

import java.util.Locale;

/// STARTS WITH, ENDS WITH and CONTAINS. They give null, not an error, for anything but two strings.
public enum TextSearch implements Rule {
    STARTS_WITH,
    ENDS_WITH,
    CONTAINS;

    public void declare(Family family) {
        String keywords = name().replace('_', ' ');
        family.add(
                        keywords,
                        "(text :: STRING, part :: STRING) :: BOOLEAN",
                        "Whether a string " + keywords.toLowerCase(Locale.ROOT) + " another.",
                        this)
                .typedPerThread(
                        call ->
                                (arguments, rows, out) ->
                                        tryApply(arguments, rows, out, call.context().cancellation()));
    }

    @Override
    public @Nullable Object apply(Call call) {
        if (!(call.value(0) instanceof String text && call.value(1) instanceof String part)) {
            return null;
        }
        return switch (this) {
            case STARTS_WITH -> text.startsWith(part);
            case ENDS_WITH -> text.endsWith(part);
            case CONTAINS -> text.contains(part);
        };
    }

    private boolean tryApply(Column[] arguments, int rows, Column out, Cancellation cancellation) {
        if (!Columns.bothAre(ColumnKind.TEXT, arguments)) {
            return false;
        }
        Column texts = arguments[0];
        Column parts = arguments[1];
        long[] truths = out.start(ColumnKind.BOOLEAN, rows);
        for (int row = 0; row < rows; row++) {
            truths[row] =
                    occurs(texts.bytes(), texts.words()[row], parts.bytes(), parts.words()[row], cancellation) ? 1 : 0;
        }
        out.setNullsOf(texts);
        out.setNullsOf(parts);
        return true;
    }

    private boolean occurs(byte[] textBytes, long text, byte[] partBytes, long part, Cancellation cancellation) {
        int start = Slice.start(text);
        int end = Utf8Text.end(text);
        if (this == CONTAINS) {
            return Utf8Text.indexOf(textBytes, start, end, partBytes, part, cancellation) != Utf8Text.NONE;
        }
        int at = this == STARTS_WITH ? start : Math.max(start, end - Slice.length(part));
        return Utf8Text.startsWith(textBytes, at, end, partBytes, part);
    }
}
