"""neo4j-graphrag's writer, resolver and retrievers. No model is called: the embeddings are given."""

import asyncio
import os
from collections.abc import Iterator

import neo4j
import pytest
from neo4j_graphrag import indexes
from neo4j_graphrag.components.kg_writer import Neo4jWriter
from neo4j_graphrag.components.resolver import SinglePropertyExactMatchResolver
from neo4j_graphrag.components.types import Neo4jGraph, Neo4jNode, Neo4jRelationship
from neo4j_graphrag.retrievers import HybridRetriever, VectorCypherRetriever, VectorRetriever
from neo4j_graphrag.schema import get_schema

CHUNKS = [("Marie found radium", [1.0, 0.0]), ("Marie taught in Paris", [0.0, 1.0])]


@pytest.fixture(scope="module")
def driver() -> Iterator[neo4j.Driver]:
    """On a graph of two chunks, each with its own copy of one person, which the resolver has merged."""
    graph = Neo4jGraph()
    for page, (text, vector) in enumerate(CHUNKS):
        details = {"text": text, "page": page}
        chunk = Neo4jNode(id=f"c{page}", label="Chunk", properties=details, embedding_properties={"embedding": vector})
        person = Neo4jNode(id=f"p{page}", label="Person", properties={"name": "Marie"})
        graph.nodes += [chunk, person]
        graph.relationships += [Neo4jRelationship(start_node_id=person.id, end_node_id=chunk.id, type="FROM_CHUNK")]

    login = (os.environ["NEO4J_USERNAME"], os.environ["NEO4J_PASSWORD"])
    with neo4j.GraphDatabase.driver(os.environ["NEO4J_URI"], auth=login, telemetry_disabled=True) as opened:
        assert asyncio.run(Neo4jWriter(opened).run(graph)).status == "SUCCESS"
        asyncio.run(SinglePropertyExactMatchResolver(opened).run())
        indexes.create_vector_index(opened, "meaning", "Chunk", "embedding", dimensions=2, similarity_fn="cosine")
        indexes.create_fulltext_index(opened, "words", "Chunk", ["text"])
        yield opened


def test_the_resolver_left_one_person(driver: neo4j.Driver) -> None:
    people = driver.execute_query("MATCH (p:Person) RETURN p.name, COUNT { (p)-[:FROM_CHUNK]->() }").records
    assert [person.values() for person in people] == [["Marie", 2]]


def test_the_schema(driver: neo4j.Driver) -> None:
    assert "(:Person)-[:FROM_CHUNK]->(:Chunk)" in get_schema(driver, is_enhanced=True)


def test_vector_retrieval_with_and_without_a_filter(driver: neo4j.Driver) -> None:
    retriever = VectorRetriever(driver, "meaning", return_properties=["page"])
    for filters, page in [(None, 0), ({"page": {"$gt": 0}}, 1)]:
        found = retriever.get_search_results(query_vector=[0.9, 0.1], top_k=1, filters=filters)
        assert [record["node"] for record in found.records] == [{"page": page}]


def test_retrieval_that_walks_on(driver: neo4j.Driver) -> None:
    retriever = VectorCypherRetriever(driver, "meaning", "MATCH (p)-[:FROM_CHUNK]->(node) RETURN p.name, node.page")
    [record] = retriever.get_search_results(query_vector=[0.1, 0.9], top_k=1).records
    assert record.values() == ["Marie", 1]


def test_hybrid_retrieval(driver: neo4j.Driver) -> None:
    found = HybridRetriever(driver, "meaning", "words").get_search_results(
        query_text="Paris", query_vector=[0.6, 0.5], top_k=1, ranker="linear", alpha=0.3
    )
    assert [record["node"]["text"] for record in found.records] == [CHUNKS[1][0]]


def test_vectors_are_set_by_element_id(driver: neo4j.Driver) -> None:
    [[note]] = driver.execute_query("CREATE (n:Note) RETURN elementId(n)").records
    indexes.upsert_vectors(driver, [note], "embedding", [[0.5, 0.25]])
    assert driver.execute_query("MATCH (n:Note) RETURN n.embedding").records[0][0] == [0.5, 0.25]
