"""Variations on the imports of nodes: `sales`, `typed` and `wide`."""

import functools
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import pyarrow.compute as pc
import pyarrow.csv

from compare.answers import Rows
from compare.data.varied import FOREIGN_LETTERS, PARTS
from compare.workloads.imports import IMPORTS, ITEM, SALE, WIDE
from compare.workloads.model import Workload
from compare.workloads.statements import Schema, assignments, batched, conversions, load, properties, summable
from compare.workloads.variation import Measure, Variation


def read_back(label: str, sample: str, schema: Schema, restored: Mapping[str, str], copies: int) -> list[str]:
    """Counts the nodes, and sums up each property of a sample. `restored` undoes what a variation did to a value."""
    totals = [f"count(*) / {copies}"]
    for name, kind in schema.items():
        totals += [f"sum({name}) / {copies}"] if summable(name, kind) else [f"min({name})", f"max({name})"]
        if kind == "STRING":
            totals.append(f"sum(size({name})) / {copies}")
    values = ", ".join(f"{restored.get(name, f'n.{name}')} AS {name}" for name in schema)
    return [
        f"MATCH (n:{label}) RETURN count(*) / {copies}",
        f"MATCH (n:{label}) WHERE {sample} WITH {values} RETURN {', '.join(totals)}",
    ]


def sale_checks(copies: int = 1, **restored: str) -> list[str]:
    return read_back("Sale", "n.state = 'AB'", SALE, restored, copies)


def item_checks(copies: int = 1, **restored: str) -> list[str]:
    return read_back("Item", "toInteger(n.c5) % 32 = 0", ITEM, restored, copies)


SALES = replace(IMPORTS["sales"], checks=sale_checks())
*SALE_INDEXES, LOAD_SALES = SALES.cypher
TYPED = replace(IMPORTS["typed"], checks=item_checks())
ITEM_KEY, LOAD_ITEMS = TYPED.cypher
SALE_TEXTS = [name for name, kind in SALE.items() if kind == "STRING"]
ITEM_VALUES = {name: expression for name, expression in conversions(ITEM).items() if name != "pk"}
ITEM_BY_KEY = "(n:Item {pk: toInteger(row.pk)})"


def create_sale(**changed: str) -> str:
    return f"CREATE (:Sale {properties(conversions(SALE) | changed)})"


def create_item(**changed: str) -> str:
    return f"CREATE (:Item {properties(conversions(ITEM) | changed)})"


def sales(name: str, body: str, **restored: str) -> Variation:
    cypher = [*SALE_INDEXES, load("sales.csv", body)]
    return Variation(name, SALES, Workload("sales", cypher, sale_checks(1, **restored)))


def items(name: str, body: str, before: str = "", **restored: str) -> Variation:
    setup = [ITEM_KEY, load("typed.csv", before)] if before else []
    cypher = [*([] if before else [ITEM_KEY]), load("typed.csv", body)]
    return Variation(name, TYPED, Workload("typed", cypher, item_checks(1, **restored), setup=setup))


def sales_files(name: str, dataset: str, loads: Sequence[str], measure: Measure, **restored: str) -> Variation:
    return Variation(name, SALES, Workload(dataset, [*SALE_INDEXES, *loads], sale_checks(1, **restored)), measure)


def in_ascii(name: str) -> str:
    return functools.reduce(
        lambda text, pair: f"replace({text}, '{pair[1]}', '{pair[0]}')", FOREIGN_LETTERS.items(), f"n.{name}"
    )


def filled_fields(files: Path) -> Sequence[Rows]:
    table = pyarrow.csv.read_csv(
        files / "wide.csv",
        pyarrow.csv.ReadOptions(column_names=list(WIDE)),
        convert_options=pyarrow.csv.ConvertOptions(null_values=[""], strings_can_be_null=True),
    )
    counts = [pc.count(table[name]).as_py() for name in ("arg0", "arg99")]
    return [[[*counts, *(pc.max(column).as_py() for column in table.columns)]]]


VARIATIONS = [
    sales("set_row", "CREATE (n:Sale) SET n = row", **conversions(SALE, "n")),
    sales(
        "set_row_converted",
        f"CREATE (n:Sale) SET n = row, {assignments(conversions({k: t for k, t in SALE.items() if t != 'STRING'}))}",
    ),
    sales("add_row", "CREATE (n:Sale) SET n += row", **conversions(SALE, "n")),
    items("add_row_merge", "MERGE (n:Item {pk: row.pk}) SET n += row", "", **conversions(ITEM, "n")),
    items("on_create", f"MERGE {ITEM_BY_KEY} ON CREATE SET {assignments(ITEM_VALUES)} ON MATCH SET n.c5 = null"),
    items(
        "on_match",  # Half of the nodes are there already.
        f"MERGE {ITEM_BY_KEY} ON CREATE SET {assignments(ITEM_VALUES)} ON MATCH SET n.c5 = toInteger(row.c5)",
        f"WITH row WHERE toInteger(row.pk) % 2 = 0 {create_item(c5='1')}",
    ),
    items("second_run_nodes", f"MERGE {ITEM_BY_KEY} ON CREATE SET {assignments(ITEM_VALUES)}", create_item()),
    sales(
        "split",
        create_sale(product="split(row.product, ' ')", sku="split(row.sku, '#')[1]"),
        product="n.product[0] + ' ' + n.product[1] + ' ' + n.product[2]",
        sku="'SKU-#' + n.sku",
    ),
    sales("trim", create_sale(**{name: f"trim(row.{name})" for name in SALE_TEXTS})),
    sales(
        "case",
        create_sale(
            kind="CASE row.kind WHEN 'return' THEN 1 ELSE 0 END",
            profit="CASE WHEN row.profit <> '0' THEN toInteger(row.profit) END",
            city="CASE WHEN row.city IS NULL OR row.city = '' THEN 'unknown' ELSE row.city END",
        ),
        kind="['purchase', 'return'][n.kind]",
    ),
    sales(
        "coalesce",
        create_sale(
            **{k: f"coalesce({e}, {repr('') if k in SALE_TEXTS else 0})" for k, e in conversions(SALE).items()}
        ),
    ),
    sales(
        "dynamic_labels",
        create_sale().replace(":Sale", ":Sale:$(row.tender)"),
        tender="[label IN labels(n) WHERE label <> 'Sale'][0]",
    ),
    Variation("batches_sales", SALES, replace(SALES, cypher=[*SALE_INDEXES, batched(LOAD_SALES, 10_000)])),
    Variation("batches_typed", TYPED, replace(TYPED, cypher=[ITEM_KEY, batched(LOAD_ITEMS, 10_000)])),
    Variation("index_after", SALES, replace(SALES, cypher=[LOAD_SALES, *SALE_INDEXES])),
    Variation("constraint_after", TYPED, replace(TYPED, cypher=[LOAD_ITEMS, ITEM_KEY])),
    Variation("large_graph_sales", SALES, Workload("sales", [LOAD_SALES], sale_checks(2), setup=SALES.cypher)),
    Variation(
        "large_graph_typed",
        TYPED,
        Workload(
            "typed",
            [load("typed.csv", create_item(pk="toInteger(row.pk) + 1000000000"))],
            item_checks(2, pk="n.pk % 1000000000"),
            setup=TYPED.cypher,
        ),
    ),
    items(
        "update",  # One property is overwritten, one grows or shrinks, and one is new.
        f"MATCH {ITEM_BY_KEY} SET n.c5 = toInteger(row.c5), n.c7 = row.c7, n.c6 = toFloat(row.c6)",
        create_item(c5="1", c7="row.c8", c6="null"),
    ),
    items("update_whole", f"MATCH {ITEM_BY_KEY} SET {assignments(ITEM_VALUES)}", f"CREATE {ITEM_BY_KEY}"),
    sales_files("quoted", "sales_quoted", [LOAD_SALES], Measure.BYTE),
    sales_files(
        "line_breaks", "sales_line_breaks", [LOAD_SALES], Measure.BYTE, product=r"replace(n.product, '\n', ' ')"
    ),
    Variation(
        "non_ascii",
        TYPED,
        Workload(
            "typed_foreign", TYPED.cypher, item_checks(1, **{name: in_ascii(name) for name in ("c7", "c8", "c9")})
        ),
        Measure.BYTE,
    ),
    # An empty field must still be found and tested, so rows are the fair measure.
    Variation("sparse", IMPORTS["wide"], replace(IMPORTS["wide"], dataset="wide_sparse"), expected=filled_fields),
    sales_files(
        "small_files",
        "sales_parts",
        [f"UNWIND range(0, {PARTS - 1}) AS part " + load("part-' + part + '.csv", create_sale())],
        Measure.BYTE,
    ),
    sales_files(
        "small_files_apart",  # Each is a statement, and so a durable commit.
        "sales_parts",
        [load(f"part-{part}.csv", create_sale()) for part in range(PARTS)],
        Measure.BYTE,
    ),
    sales_files("gzip", "sales_gzip", [load("sales.csv.gz", create_sale())], Measure.INFLATING),
]
