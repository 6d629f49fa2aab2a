"""neomodel: a small library, modelled, saved, searched and taken apart again."""

import os
import subprocess
import sys
from collections.abc import Iterator
from datetime import UTC, date, datetime
from pathlib import Path

import pytest
from neomodel import (
    ArrayProperty,
    DateProperty,
    DateTimeNeo4jFormatProperty,
    FloatProperty,
    FulltextIndex,
    IntegerProperty,
    JSONProperty,
    Q,
    RelationshipFrom,
    RelationshipTo,
    StringProperty,
    StructuredNode,
    StructuredRel,
    UniqueIdProperty,
    UniqueProperty,
    VectorIndex,
    ZeroOrOne,
    db,
    get_config,
)
from neomodel.semantic_filters import FulltextFilter, VectorFilter
from neomodel.sync_.match import Collect, Last, NodeNameResolver

URL = "bolt://{NEO4J_USERNAME}:{NEO4J_PASSWORD}@{PLAIN_ADDRESS}".format_map(os.environ)
get_config().database_url = URL


class Wrote(StructuredRel):
    contract = StringProperty(unique_index=True)
    year = IntegerProperty(index=True)


class Publisher(StructuredNode):
    name = StringProperty(unique_index=True, required=True)


class Book(StructuredNode):
    title = StringProperty(unique_index=True, required=True)
    pages = IntegerProperty(index=True)
    tags = ArrayProperty(StringProperty())
    details = JSONProperty()
    authors = RelationshipFrom("Author", "WROTE", model=Wrote)
    publisher = RelationshipTo(Publisher, "PUBLISHED_BY", cardinality=ZeroOrOne, model=StructuredRel)


class Author(StructuredNode):
    uid = UniqueIdProperty()
    name = StringProperty(required=True)
    born = DateProperty()
    seen = DateTimeNeo4jFormatProperty()
    books = RelationshipTo(Book, "WROTE", model=Wrote)


class Review(StructuredNode):
    text = StringProperty(fulltext_index=FulltextIndex())
    embedding = ArrayProperty(FloatProperty(), vector_index=VectorIndex(dimensions=2))


@pytest.fixture(autouse=True)
def library() -> Iterator[None]:
    db.install_all_labels()
    austen = Author(name="Austen", born=date(1775, 12, 16)).save()
    shelley = Author(name="Shelley").save()
    emma, persuasion, frankenstein = Book.create(
        {"title": "Emma", "pages": 474, "tags": ["comedy", "village"], "details": {"volumes": 3}},
        {"title": "Persuasion", "pages": 249, "tags": ["navy"]},
        {"title": "Frankenstein", "pages": 280},
    )
    austen.books.connect(emma, {"year": 1815, "contract": "A1"})
    austen.books.connect(persuasion, {"year": 1817})
    shelley.books.connect(frankenstein, {"year": 1818})
    emma.publisher.connect(Publisher(name="Murray").save())
    yield
    db.clear_neo4j_database(clear_constraints=True, clear_indexes=True)
    assert db.list_constraints() == db.list_indexes(exclude_token_lookup=True) == []


def titles(books: list[Book]) -> list[str]:
    return sorted(book.title for book in books)


def test_the_schema_installs_twice_and_holds() -> None:
    db.install_all_labels()
    assert {each["type"] for each in db.list_constraints()} == {"UNIQUENESS", "RELATIONSHIP_UNIQUENESS"}
    with pytest.raises(UniqueProperty):
        Book(title="Emma").save()


def test_a_node_is_saved_refreshed_and_deleted() -> None:
    author = Author.nodes.get(name="Austen")
    author.seen = moment = datetime(2024, 5, 1, 12, tzinfo=UTC)
    author.save().refresh()
    assert (author.born, author.seen, author.labels()) == (date(1775, 12, 16), moment, ["Author"])
    assert Book.nodes.get(title="Emma").details == {"volumes": 3}
    author.delete()
    assert Author.nodes.get_or_none(name="Austen") is None


def test_filters_order_and_slices() -> None:
    assert titles(Book.nodes.filter(pages__gt=250, title__icontains="EMM")) == ["Emma"]
    assert titles(Book.nodes.filter(Q(pages__lt=250) | Q(title__startswith="Fr"))) == ["Frankenstein", "Persuasion"]
    assert titles(Book.nodes.filter(tags__in=["navy"])) == ["Persuasion"]
    assert titles(Book.nodes.exclude(tags__isnull=False)) == ["Frankenstein"]
    assert titles(Book.nodes.filter(publisher__exists=True)) == ["Emma"]
    assert [book.pages for book in Book.nodes.order_by("-pages")[1:3]] == [280, 249]
    assert len(Book.nodes.order_by("?").all()) == len(Book.nodes) == 3


def test_relationships() -> None:
    austen, emma = Author.nodes.get(name="Austen"), Book.nodes.get(title="Emma")
    wrote = austen.books.relationship(emma)
    wrote.year = 1816
    assert wrote.save().start_node() == austen
    assert titles(austen.books.match(year__lt=1817)) == ["Emma"]
    emma.publisher.reconnect(emma.publisher.single(), Publisher(name="Bentley").save())
    assert emma.publisher.single().name == "Bentley"
    austen.books.disconnect(emma)
    assert not austen.books.is_connected(emma)


def test_traversals_and_subqueries() -> None:
    assert [author.name for author, *_ in Author.nodes.filter(books__publisher__name="Murray").all()] == ["Austen"]
    [shelley] = Author.nodes.filter(name="Shelley").traverse("books").resolve_subgraph()
    assert shelley._relations["books"].title == "Frankenstein"
    longest = (
        Author.nodes.traverse(books="books")
        .intermediate_transform({"books": {"source": "books"}}, ordering=["books.pages"])
        .annotate(longest=Last(Collect("books")))
    )
    [(book, _)] = Author.nodes.filter(name="Austen").subquery(longest, ["longest"], [NodeNameResolver("self")]).all()
    assert book.title == "Emma"


def test_batches_merge() -> None:
    Book.create_or_update({"title": "Emma", "pages": 500}, {"title": "Mathilda", "pages": 100})
    assert [book.pages for book in Book.get_or_create({"title": "Emma"}, {"title": "Mathilda"})] == [500, 100]
    assert len(Book.nodes) == 4


def test_a_transaction_rolls_back() -> None:
    with pytest.raises(UniqueProperty), db.transaction:
        Book(title="Sanditon").save()
        Book(title="Emma").save()
    assert Book.nodes.first_or_none(title="Sanditon") is None


def test_vector_and_full_text_filters() -> None:
    Review.create({"text": "a witty tale", "embedding": [1.0, 0.0]}, {"text": "a grim tale", "embedding": [0.0, 1.0]})
    nearest = VectorFilter(topk=1, vector_attribute_name="embedding", candidate_vector=[0.1, 0.9])
    assert [review.text for review, _ in Review.nodes.filter(vector_filter=nearest).all()] == ["a grim tale"]
    witty = FulltextFilter(topk=5, fulltext_attribute_name="text", query_string="witty")
    assert [review.text for review, _ in Review.nodes.filter(fulltext_filter=witty).all()] == ["a witty tale"]


def test_the_inspection_script_writes_the_model() -> None:
    script = Path(sys.executable).with_name("neomodel_inspect_database")
    model = subprocess.run([script, "--db", URL], check=True, stdout=subprocess.PIPE, text=True).stdout
    assert "title = StringProperty(unique_index=True)" in model
    assert 'RelationshipTo("Book", "WROTE"' in model
