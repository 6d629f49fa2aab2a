"""Queries, on each system."""

import dataclasses
from collections.abc import Iterator, Sequence

from compare.options import Options
from compare.records import Record
from compare.suites.timing import time_query
from compare.systems.launch import running
from compare.workloads import core_queries, interactive_queries, pattern_queries, property_queries
from compare.workloads.imports import SOCIAL
from compare.workloads.model import Graph, Query
from compare.workloads.network import NETWORK

SETS: dict[str, tuple[Graph, float, Sequence[Query]]] = {
    "core": (SOCIAL, 1, core_queries.QUERIES),
    "patterns": (SOCIAL, 0.1, pattern_queries.QUERIES),
    "properties": (NETWORK, 1, property_queries.QUERIES),
    "interactive": (NETWORK, 1, interactive_queries.QUERIES),
}
"""Each set's graph, that graph's share of the scale, and the queries."""


def run(options: Options) -> Iterator[Record]:
    """Queries on each system, chosen by their own names or by those of their sets."""
    for set_name, (graph, share, queries) in SETS.items():
        chosen = [query for query in queries if options.wants(set_name) or options.wants(query.name)]
        scaled = dataclasses.replace(options, scale=options.scale * share)
        for name in options.systems if chosen else ():
            with running(name, graph.dataset, scaled, graph) as system:
                for query in chosen:
                    blank = Record("queries", query.name, name, options.scale, options.seed)
                    yield time_query(system, query, graph, scaled, blank)
