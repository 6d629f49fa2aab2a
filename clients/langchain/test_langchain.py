"""LangChain's graph store, vector store and chat history. No model is called: the embeddings are a table."""

from collections.abc import Iterator

import pytest
from langchain_core.documents import Document
from langchain_core.embeddings import Embeddings
from langchain_neo4j import Neo4jChatMessageHistory, Neo4jGraph, Neo4jVector
from langchain_neo4j.graphs.graph_document import GraphDocument, Node, Relationship
from langchain_neo4j.vectorstores.neo4j_vector import SearchType

TOPICS = ("sea", "sky", "soil")
TEXTS = ["whales cross the sea", "swifts sleep in the sky", "moles dig the soil"]


class TopicEmbeddings(Embeddings):
    def embed_documents(self, texts: list[str]) -> list[list[float]]:
        return [self.embed_query(text) for text in texts]

    def embed_query(self, text: str) -> list[float]:
        return [1.0 if topic in text else 0.1 for topic in TOPICS]


@pytest.fixture(autouse=True)
def graph() -> Iterator[Neo4jGraph]:
    with Neo4jGraph() as opened:
        yield opened
        opened.query("MATCH (n) DETACH DELETE n")
        for constraint in opened.query("SHOW CONSTRAINTS"):
            opened.query("DROP CONSTRAINT $name", constraint)
        for index in opened.query("SHOW INDEXES YIELD name, type WHERE type <> 'LOOKUP'"):
            opened.query("DROP INDEX $name", index)


def curies() -> GraphDocument:
    marie = Node(id="Marie", type="Person", properties={"born": 1867})
    pierre = Node(id="Pierre", type="Person")
    radium = Node(id="Radium", type="Element")
    return GraphDocument(
        nodes=[marie, pierre, radium],
        relationships=[
            Relationship(source=marie, target=pierre, type="married to"),
            Relationship(source=marie, target=radium, type="FOUND", properties={"year": 1898}),
        ],
        source=Document(page_content="Marie, who married Pierre, found radium."),
    )


def contents(documents: list[Document]) -> list[str]:
    return [document.page_content for document in documents]


@pytest.mark.parametrize("base_label", [False, True])
def test_graph_documents_merge(graph: Neo4jGraph, base_label: bool) -> None:
    for _ in range(2):
        graph.add_graph_documents([curies()], include_source=True, baseEntityLabel=base_label)
        graph.refresh_schema()
    assert graph.query("MATCH ()-[r]->() RETURN type(r) AS type, count(*) AS count ORDER BY type") == [
        {"type": "FOUND", "count": 1},
        {"type": "MARRIED_TO", "count": 1},
        {"type": "MENTIONS", "count": 3},
    ]
    assert graph.query("MATCH (p:Person)-[f:FOUND]->(:Element) RETURN p.born, f.year") == [
        {"p.born": 1867, "f.year": 1898}
    ]


def test_the_schema(graph: Neo4jGraph) -> None:
    graph.add_graph_documents([curies()])
    graph.query("CREATE CONSTRAINT FOR (p:Person) REQUIRE p.id IS UNIQUE")
    graph.refresh_schema()
    schema = graph.structured_schema
    assert {each["property"]: each["type"] for each in schema["node_props"]["Person"]} == {
        "id": "STRING",
        "born": "INTEGER",
    }
    assert schema["rel_props"] == {"FOUND": [{"property": "year", "type": "INTEGER"}]}
    assert [each["type"] for each in schema["metadata"]["constraint"]] == ["UNIQUENESS"]
    assert [(each["label"], each["size"]) for each in schema["metadata"]["index"]] == [("Person", 2)]
    assert "(:Person)-[:FOUND]->(:Element)" in graph.schema


@pytest.mark.parametrize("people", [10, 12_000])  # It reads a small label whole, and samples a large one.
def test_the_enhanced_schema(graph: Neo4jGraph, people: int) -> None:
    graph.query("CREATE INDEX FOR (p:Person) ON (p.eyes)")
    graph.query(
        """UNWIND range(1, $people) AS i
           CREATE (:Person {eyes: ['blue', 'green'][i % 2], age: 30, tags: ['a', 'b'], born: date('1990-01-01')})
                  -[:OWNS {share: 0.5}]->(:Boat {at: point({x: 1, y: 2}), afloat: true})""",
        {"people": people},
    )
    with Neo4jGraph(enhanced_schema=True) as enhanced:
        person = {each["property"]: each for each in enhanced.structured_schema["node_props"]["Person"]}
        assert sorted(person["eyes"]["values"]) == ["blue", "green"]
        assert (person["tags"]["type"], person["tags"]["max_size"]) == ("LIST", 2)
        assert "`share`: FLOAT" in enhanced.schema


def test_vector_search() -> None:
    details = [{"legs": 0}, {"legs": 2}, {"legs": 4}]
    store = Neo4jVector.from_texts(TEXTS, TopicEmbeddings(), details, ids=["whale", "swift", "mole"])
    [(nearest, score)] = store.similarity_search_with_score("the sky", k=1)
    assert (nearest.page_content, nearest.metadata["legs"], score) == (TEXTS[1], 2, pytest.approx(1, abs=0.01))
    assert contents(store.similarity_search("the sky", k=1, filter={"legs": {"$gt": 2}})) == [TEXTS[2]]
    assert contents(store.max_marginal_relevance_search("the sea", k=2))[0] == TEXTS[0]

    store.add_texts(["kites ride the sky"], ids=["swift"])
    reopened = Neo4jVector.from_existing_index(TopicEmbeddings(), index_name="vector")
    assert contents(reopened.as_retriever(search_kwargs={"k": 1}).invoke("the sky")) == ["kites ride the sky"]

    replaced = Neo4jVector.from_texts(TEXTS[:1], TopicEmbeddings(), pre_delete_collection=True)
    assert contents(replaced.similarity_search("the sky")) == TEXTS[:1]


def test_hybrid_search_finds_by_either_side() -> None:
    store = Neo4jVector.from_texts(TEXTS, TopicEmbeddings(), search_type=SearchType.HYBRID)
    assert sorted(contents(store.similarity_search("moles? (undersea)", k=2))) == [TEXTS[2], TEXTS[0]]


def test_an_existing_graph_gets_embeddings(graph: Neo4jGraph) -> None:
    graph.query("UNWIND $texts AS text CREATE (:Fact {text: text})", {"texts": TEXTS})
    store = Neo4jVector.from_existing_graph(TopicEmbeddings(), "Fact", "embedding", ["text"])
    assert contents(store.similarity_search("the soil", k=1)) == [f"\ntext: {TEXTS[2]}"]


def test_an_index_on_relationships(graph: Neo4jGraph) -> None:
    graph.query(
        """CREATE VECTOR INDEX said FOR ()-[r:SAID]-() ON r.embedding
           OPTIONS {indexConfig: {`vector.dimensions`: 3, `vector.similarity_function`: 'cosine'}}"""
    )
    rows = [{"text": text, "embedding": TopicEmbeddings().embed_query(text)} for text in TEXTS]
    graph.query("UNWIND $rows AS row CREATE ()-[r:SAID]->() SET r = row", {"rows": rows})
    store = Neo4jVector.from_existing_relationship_index(TopicEmbeddings(), index_name="said")
    assert contents(store.similarity_search("the sea", k=1)) == TEXTS[:1]


def test_chat_history(graph: Neo4jGraph) -> None:
    history = Neo4jChatMessageHistory("first", graph=graph)
    history.add_user_message("Who found radium?")
    history.add_ai_message("Marie.")
    assert [message.content for message in history.messages] == ["Who found radium?", "Marie."]
    history.clear()
    assert history.messages == []
