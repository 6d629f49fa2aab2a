"""What the command line does with the shop, and the same in Ladybug's words."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass

from compare.workloads.model import Graph
from compare.workloads.statements import copy, node_table
from compare.workloads.tour import CUSTOMER, SHOP


@dataclass(frozen=True)
class Command:
    """It runs in an empty folder. `{files}` stands for the dataset's folder, and `{data}` for the database."""

    weft: Sequence[str]
    """The arguments."""
    ladybug: Sequence[str] = ()
    """Statements, which follow the piped ones."""
    neo4j: Graph | None = None
    """For its offline importer."""
    dataset: str = SHOP.dataset
    stored: bool = True
    """Whether the database holds the shop beforehand."""
    piped: bool = False
    """Whether standard input is a script of small statements."""


def import_of(graph: Graph) -> Command:
    nodes = [f"--nodes={each.label}={{files}}/{each.file}" for each in graph.nodes]
    links = [f"--relationships={r.type}({r.source},{r.target})={{files}}/{r.file}" for r in graph.relationships]
    return Command(["import", *nodes, *links], graph.workload().ladybug, graph, stored=False)


def customers_from(file: str, ladybug_options: str = "") -> Command:
    """Without options for its COPY, Ladybug does not read the format."""
    nodes = dataclasses.replace(SHOP.nodes[0], file=file)
    graph = dataclasses.replace(SHOP, nodes=[nodes], relationships=[])
    statements = [node_table(nodes.label, CUSTOMER, "id"), copy(nodes.label, file, ladybug_options)]
    neo4j = graph if ".csv" in file else None
    return Command(import_of(graph).weft, statements if ladybug_options else (), neo4j, stored=False)


def copy_to(query: str, file: str) -> str:
    return f"COPY ({query}) TO '{file}.csv' (header=true)"


def script(statements: int) -> str:
    """A statement on each line, which looks up one customer."""
    return "".join(f"MATCH (c:Customer {{id: {7 * number}}}) RETURN c.name, c.age;\n" for number in range(statements))


ONE_ROW = "MATCH (c:Customer {id: 7}) RETURN c.name"
MANY_ROWS = f"MATCH (c:Customer) RETURN {', '.join(f'c.{key}' for key in CUSTOMER)}"
EVERY_TABLE = [
    *(copy_to(f"MATCH (n:{nodes.label}) RETURN n.*", nodes.label) for nodes in SHOP.nodes),
    *(
        copy_to(f"MATCH (a)-[r:{r.type}]->(b) RETURN a.id, b.id{', r.*' if r.schema else ''}", r.type)
        for r in SHOP.relationships
    ),
]

COMMANDS = {
    "import_shop": import_of(SHOP),
    "import_csv": customers_from("customers.csv", "header=true"),
    "import_gzip": customers_from("customers.csv.gz", "header=true"),
    "import_parquet": customers_from("customers.parquet", "file_format='parquet'"),
    "import_json_lines": customers_from("customers.jsonl"),
    "import_json": customers_from("customers.json"),
    "import_xlsx": dataclasses.replace(customers_from("customers.xlsx"), dataset="shop_workbook"),
    "export_csv": Command(["export", "dump"], EVERY_TABLE),
    "export_cypher": Command(["export", "--format=cypher", "dump.cypher"]),
    "check": Command(["check"]),
    "backup": Command(["backup", "--to=copy"]),
    "query_one_row": Command(["query", ONE_ROW], [ONE_ROW]),
    "query_table": Command(["query", MANY_ROWS]),
    "query_csv": Command(["query", "--format=csv", MANY_ROWS], [copy_to(MANY_ROWS, "rows")]),
    "query_json": Command(["query", "--format=json", MANY_ROWS]),
    "query_script": Command(["query", "--file=/dev/stdin"], [ONE_ROW], piped=True),
    "shell_script": Command(["shell", "--history=off"], piped=True),
}
