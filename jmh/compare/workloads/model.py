"""The shapes in which imports, graphs and queries are declared."""

import enum
import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from compare.workloads.statements import Schema, conversions, copy, index, load, node_table, properties, unique


@dataclass(frozen=True)
class Workload:
    dataset: str
    cypher: Sequence[str]
    checks: Sequence[str]
    """Queries that read the data back. Without any, the last statement's own answer counts."""
    ladybug: Sequence[str] = ()
    setup: Sequence[str] = ()
    """Runs first, and is not timed."""


@dataclass(frozen=True)
class Nodes:
    """A file of nodes, each with a unique integer `id`."""

    label: str
    file: str
    schema: Schema
    indexed: Sequence[str] = ()

    def indexes(self) -> list[str]:
        return [unique(self.label, "id"), *(index(self.label, key) for key in self.indexed)]

    def creation(self) -> str:
        return f"CREATE (:{self.label} {properties(conversions(self.schema))})"


@dataclass(frozen=True)
class Relationships:
    """A file whose first columns, `src` and `dst`, hold the ids of the two ends."""

    source: str
    type: str
    target: str
    file: str
    schema: Schema = field(default_factory=dict)

    def creation(self) -> str:
        ends = f"(a:{self.source} {{id: toInteger(row.src)}}), (b:{self.target} {{id: toInteger(row.dst)}})"
        values = f" {properties(conversions(self.schema))}" if self.schema else ""
        return f"MATCH {ends} CREATE (a)-[:{self.type}{values}]->(b)"


@dataclass(frozen=True)
class Graph:
    dataset: str
    nodes: Sequence[Nodes]
    relationships: Sequence[Relationships]
    parameters: Callable[[random.Random, float], Mapping[str, object]]
    """Draws every parameter that a query may name, at a given scale."""

    def indexes(self) -> list[str]:
        return [statement for nodes in self.nodes for statement in nodes.indexes()]

    def relationship_table(self, name: str) -> str:
        files = [file for file in self.relationships if file.type == name]
        ends = [f"FROM {file.source} TO {file.target}" for file in files]
        columns = [f"{key} {kind}" for key, kind in files[0].schema.items()]
        return f"CREATE REL TABLE {name}({', '.join(ends + columns)})"

    def workload(self, *checks: str) -> Workload:
        files: list[Nodes | Relationships] = [*self.nodes, *self.relationships]
        ladybug = [
            *(node_table(nodes.label, nodes.schema, "id") for nodes in self.nodes),
            *map(self.relationship_table, dict.fromkeys(file.type for file in self.relationships)),
            *(copy(nodes.label, nodes.file) for nodes in self.nodes),
            *(copy(r.type, r.file, f"header=true, from='{r.source}', to='{r.target}'") for r in self.relationships),
            *(
                f"CREATE ART INDEX {nodes.label}_{key} FOR (n:{nodes.label}) ON (n.{key})"
                for nodes in self.nodes
                for key in nodes.indexed
            ),
        ]
        return Workload(self.dataset, [*self.indexes(), *(load(f.file, f.creation()) for f in files)], checks, ladybug)


class Spelling(enum.Enum):
    SAME = enum.auto()
    NONE = enum.auto()
    """The system cannot express the query."""


@dataclass(frozen=True)
class Query:
    name: str
    cypher: str
    ladybug: str | Spelling = Spelling.SAME
    neo4j: str | Spelling = Spelling.SAME
    runs: int | None = None
    """How often it is timed. Without a count, it runs for a fixed time."""
    ladybug_agreement: float = 1
    """Ladybug lets a pattern use one relationship twice, which Cypher forbids, so some of its answers may differ."""
    ladybug_table: str = ""

    def spelling(self, own: str | Spelling) -> str | None:
        return self.cypher if own is Spelling.SAME else None if own is Spelling.NONE else own

    @property
    def ordered(self) -> bool:
        return "ORDER BY" in self.cypher.rpartition("RETURN")[2]
