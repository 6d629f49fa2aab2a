"""Describes a graph's files to Neo4j's offline importer, which wants the types in each file's header."""

import io
import shutil
from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa

from compare.workloads.model import Graph
from compare.workloads.statements import Schema

TYPES = {"INT64": "long", "DOUBLE": "double", "TIMESTAMP": "localdatetime", "DATE": "date", "STRING": "string"}


def with_header(file: Path, folder: Path, keys: list[str], schema: Schema) -> Path:
    header = keys + [f"{name}:{TYPES[kind]}" for name, kind in schema.items() if name != "id"]
    with pa.input_stream(file) as unpacked, pa.output_stream(folder / file.name) as copy:
        original = io.BufferedReader(unpacked)
        original.readline()
        copy.write(f"{','.join(header)}\n".encode())
        shutil.copyfileobj(original, copy)
    return folder / file.name


def import_options(graph: Graph, files: Path, scratch: Path) -> Iterator[str]:
    """The options name copies of the files, which are written to `scratch`."""
    yield "--id-type=integer"
    for nodes in graph.nodes:
        copy = with_header(files / nodes.file, scratch, [f"id:ID({nodes.label})"], nodes.schema)
        yield f"--nodes={nodes.label}={copy}"
    for each in graph.relationships:
        copy = with_header(
            files / each.file, scratch, [f":START_ID({each.source})", f":END_ID({each.target})"], each.schema
        )
        yield f"--relationships={each.type}={copy}"
