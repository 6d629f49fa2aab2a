"""Graphiti's storage and search. No model is called: the facts and their embeddings are given."""

import asyncio
import os
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from unittest.mock import create_autospec

import pytest
from graphiti_core import Graphiti
from graphiti_core.cross_encoder import CrossEncoderClient
from graphiti_core.edges import EntityEdge, EpisodicEdge
from graphiti_core.embedder import EmbedderClient
from graphiti_core.llm_client import LLMClient
from graphiti_core.nodes import EntityNode, EpisodeType, EpisodicNode, Node
from graphiti_core.search import search_config_recipes as recipes
from graphiti_core.utils.bulk_utils import add_nodes_and_edges_bulk

NOW = datetime(2025, 1, 1, tzinfo=UTC)
SHARED = {"group_id": "science", "created_at": NOW}
NOWHERE_NEAR = [-1.0, -1.0]

MARIE = EntityNode(
    name="Marie Curie", labels=["Person"], name_embedding=[1.0, 0.0], attributes={"born": 1867}, **SHARED
)
RADIUM = EntityNode(name="Radium", name_embedding=[0.0, 1.0], **SHARED)
EPISODE = EpisodicNode(
    name="news", source=EpisodeType.text, source_description="", content="Marie found radium", valid_at=NOW, **SHARED
)
MENTIONS = [EpisodicEdge(source_node_uuid=EPISODE.uuid, target_node_uuid=end.uuid, **SHARED) for end in (MARIE, RADIUM)]
FOUND = EntityEdge(
    source_node_uuid=MARIE.uuid,
    target_node_uuid=RADIUM.uuid,
    name="FOUND",
    fact="Marie found radium",
    fact_embedding=[1.0, 1.0],
    episodes=[EPISODE.uuid],
    **SHARED,
)
EPISODE.entity_edges = [FOUND.uuid]


def on_the_graph(check: Callable[[Graphiti], Awaitable[None]], query_vector: list[float] = NOWHERE_NEAR) -> None:
    async def run() -> None:
        embedder = create_autospec(EmbedderClient, instance=True)
        embedder.create.return_value = query_vector
        graphiti = Graphiti(
            *(os.environ[f"NEO4J_{name}"] for name in ("URI", "USERNAME", "PASSWORD")),
            llm_client=create_autospec(LLMClient, instance=True),
            embedder=embedder,
            cross_encoder=create_autospec(CrossEncoderClient, instance=True),
        )
        try:
            await graphiti.build_indices_and_constraints()
            await add_nodes_and_edges_bulk(graphiti.driver, [EPISODE], MENTIONS, [MARIE, RADIUM], [FOUND], embedder)
            await check(graphiti)
            await Node.delete_by_group_id(graphiti.driver, "science")
            assert (await graphiti.driver.execute_query("MATCH (n) RETURN n")).records == []
        finally:
            await graphiti.close()

    asyncio.run(run())


def test_what_is_saved_is_read_back() -> None:
    async def check(graphiti: Graphiti) -> None:
        await MARIE.save(graphiti.driver)
        await FOUND.save(graphiti.driver)
        marie = await EntityNode.get_by_uuid(graphiti.driver, MARIE.uuid)
        assert (sorted(marie.labels), marie.attributes["born"], marie.created_at) == (["Entity", "Person"], 1867, NOW)
        assert await graphiti.retrieve_episodes(NOW, group_ids=["science"]) == [EPISODE]

    on_the_graph(check)


@pytest.mark.parametrize(("words", "vector"), [("Who FOUND it?", NOWHERE_NEAR), ("unrelated", [1.0, 0.9])])
def test_a_fact_is_found_by_words_or_by_meaning(words: str, vector: list[float]) -> None:
    async def check(graphiti: Graphiti) -> None:
        for options in ({"group_ids": ["science"]}, {"center_node_uuid": RADIUM.uuid}):
            assert [edge.fact for edge in await graphiti.search(words, **options)] == [FOUND.fact]
        assert await graphiti.search(words, group_ids=["art"]) == []

    on_the_graph(check, vector)


@pytest.mark.parametrize("recipe", ["COMBINED_HYBRID_SEARCH_RRF", "NODE_HYBRID_SEARCH_EPISODE_MENTIONS"])
def test_search_recipes(recipe: str) -> None:
    async def check(graphiti: Graphiti) -> None:
        assert (await graphiti.search_("radium", getattr(recipes, recipe), ["science"])).nodes == [RADIUM]

    on_the_graph(check)


def test_an_episode_is_removed_with_its_facts() -> None:
    async def check(graphiti: Graphiti) -> None:
        await graphiti.remove_episode(EPISODE.uuid)
        assert await graphiti.search("radium") == []

    on_the_graph(check)
