"""Builds statements from schemas."""

from collections.abc import Mapping

Schema = Mapping[str, str]
"""The type of each column, by Ladybug's name for it."""

CONVERSIONS = {
    "INT64": "toInteger({})",
    "DOUBLE": "toFloat({})",
    "TIMESTAMP": "localdatetime({})",
    "DATE": "date({})",
    "STRING": "{}",
}


def load(file: str, body: str, *, header: bool = True) -> str:
    return f"LOAD CSV {'WITH HEADERS ' if header else ''}FROM 'file:///{file}' AS row {body}"


def batched(statement: str, rows: int) -> str:
    """Makes a load that writes commit as it goes. Any other statement stays as it is."""
    head, found, body = statement.partition(" AS row ")
    if not found or "RETURN" in body:
        return statement
    return f"{head} AS row CALL (row) {{ {body} }} IN TRANSACTIONS OF {rows} ROWS"


def unique(label: str, key: str) -> str:
    return f"CREATE CONSTRAINT FOR (n:{label}) REQUIRE n.{key} IS UNIQUE"


def index(label: str, key: str) -> str:
    return f"CREATE INDEX FOR (n:{label}) ON (n.{key})"


def conversions(schema: Schema, variable: str = "row") -> dict[str, str]:
    """For each column, the expression that gives its text its type."""
    return {name: CONVERSIONS[kind].format(f"{variable}.{name}") for name, kind in schema.items()}


def properties(expressions: Mapping[str, str]) -> str:
    return "{" + ", ".join(f"{name}: {expression}" for name, expression in expressions.items()) + "}"


def assignments(expressions: Mapping[str, str]) -> str:
    return ", ".join(f"n.{name} = {expression}" for name, expression in expressions.items())


def node_table(name: str, schema: Schema, key: str) -> str:
    columns = ", ".join(f"{column} {kind}" for column, kind in schema.items())
    return f"CREATE NODE TABLE {name}({columns}, PRIMARY KEY({key}))"


def copy(table: str, file: str, options: str = "header=true") -> str:
    return f"COPY {table} FROM '{{files}}/{file}' ({options})"


def summable(name: str, kind: str) -> bool:
    return kind == "INT64" and name != "c1"  # whose sum overflows


def digest(variable: str, schema: Schema) -> str:
    """Reads every column back: its sum if it has one, or else its greatest value."""
    return ", ".join(f"{'sum' if summable(name, kind) else 'max'}({variable}.{name})" for name, kind in schema.items())
