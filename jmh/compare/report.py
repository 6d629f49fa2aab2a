"""Prints records as aligned Markdown tables, with the ratios between systems and any difference in their answers."""

from collections.abc import Iterator, Sequence

from compare.records import Record, by_subject, time_ratio

Row = dict[str, str | float]

LEADS = {"weft": "lead over the better peer", "embedded": "lead when embedded"}
OURS_ONLY = ("first_ms", "growth")


def query_row(group: dict[str, Record]) -> Row:
    row: Row = {"query": next(iter(group.values())).name}
    for system, record in group.items():
        row[f"{system} ms"] = record.figures.get("ms", record.note or "failed")
    timed = {system: record for system, record in group.items() if record.figures}
    for system, record in timed.items():
        shown = [key for key in ("cpu_ms", *(OURS_ONLY if system == "weft" else ())) if key in record.figures]
        row |= {f"{system} {key.replace('_', ' ')}": record.figures[key] for key in shown}
    ours = {heading: timed.pop(system, None) for system, heading in LEADS.items()}
    for heading, weft in ours.items():
        if weft and timed:
            row[heading] = min(time_ratio(peer, weft) for peer in timed.values())
    return row


def plain_rows(group: dict[str, Record]) -> Iterator[Row]:
    weft = group["weft"].figures if "weft" in group else {}
    for system, record in group.items():
        row: Row = {"workload": record.name, "system": system}
        row |= {key.replace("_", " "): figure for key, figure in record.figures.items()}
        if system != "weft" and "seconds" in weft:
            row["Weft's lead"] = record.figures["seconds"] / weft["seconds"]
        if system != "weft" and "requests_per_second" in weft:
            row["Weft's lead"] = weft["requests_per_second"] / record.figures["requests_per_second"]
        if record.note:
            row["note"] = record.note
        yield row


def problems(group: dict[str, Record]) -> Iterator[str]:
    for system, record in group.items():
        if record.problem:
            yield f"{record.name} on {system}: {record.problem}"
        if system != "weft" and "weft" in group:
            pairs = list(zip(group["weft"].answers, record.answers, strict=False))
            differing = [(ours, theirs) for ours, theirs in pairs if ours != theirs]
            if len(pairs) - len(differing) < int(record.agreement * len(pairs)):
                ours, theirs = differing[0]
                count = f"{len(differing)} of {len(pairs)}"
                yield f"{record.name}: {count} answers differ, such as\n    weft: {ours}\n    {system}: {theirs}"


def cell(value: str | float) -> str:
    if isinstance(value, str):
        return value
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def table(rows: Sequence[Row]) -> str:
    headings = list(dict.fromkeys(key for row in sorted(rows, key=len, reverse=True) for key in row))
    columns = []
    for heading in headings:
        cells = [heading, *(cell(row.get(heading, "")) for row in rows)]
        width = max(3, *map(len, cells))
        if all(isinstance(row.get(heading, ""), str) for row in rows):
            column, rule = [text.ljust(width) for text in cells], "-" * width
        else:
            column, rule = [text.rjust(width) for text in cells], "-" * (width - 1) + ":"
        columns.append([column[0], rule, *column[1:]])
    return "\n".join(f"| {' | '.join(line)} |" for line in zip(*columns, strict=True))


def show(records: Sequence[Record]) -> bool:
    """Prints a table for each suite, scale and seed, and then the problems. Returns whether there were none."""
    tables: dict[str, list[Row]] = {}
    found: list[str] = []
    for unordered in by_subject(records):
        group = dict(sorted(unordered.items(), key=lambda item: (item[0] != "weft", item[0])))
        first = next(iter(group.values()))
        rows = tables.setdefault(f"{first.suite}, at scale {first.scale:g} with seed {first.seed}", [])
        rows.extend([query_row(group)] if first.suite in ("queries", "tour") else plain_rows(group))
        found.extend(problems(group))
    for title, rows in tables.items():
        print(f"{title}\n\n{table(rows)}\n")
    for problem in found:
        print("PROBLEM:", problem)
    return not found
