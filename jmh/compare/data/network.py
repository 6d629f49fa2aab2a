"""A social network in the manner of LDBC's Social Network Benchmark: people, forums, posts, comments, tags and places.

Ids count from 0 in each label. A name is its label and a number, so that a query's parameters need no look at the data.
"""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from compare.data.columns import Numbers, Random, dates, draw, joined, moments, pick, popularity, words, write

COUNTRIES, CITIES, COMPANIES, TOPICS, TAGS, FIRST_NAMES = 50, 1000, 1500, 70, 10_000, 300
DAY = 86_400
FIRST_DAY, DAYS = 18_262, 1096
"""The network lives from 2020 to 2022."""


class Sizes(NamedTuple):
    people: int
    forums: int
    posts: int
    comments: int

    @staticmethod
    def at(scale: float) -> "Sizes":
        return Sizes(*(max(100, int(count * scale)) for count in (10_000, 50_000, 400_000, 1_000_000)))


def names(prefix: str, numbers: Numbers) -> pa.Array:
    return pa.array([f"{prefix}{number}" for number in numbers])


def some_seconds(random: Random, count: int) -> Numbers:
    return random.integers(FIRST_DAY * DAY, (FIRST_DAY + DAYS) * DAY, count)


def some_days(random: Random, count: int) -> pa.Array:
    return dates(some_seconds(random, count) // DAY)


def distinct(random: Random, sources: Numbers, targets: Numbers) -> dict[str, Numbers]:
    """The pairs without repeats, in random order."""
    pairs = random.permutation(np.unique(sources.astype(np.int64) << 32 | targets))
    return {"src": pairs >> 32, "dst": pairs & 0xFFFF_FFFF}


def one_each(path: Path, targets: Numbers) -> None:
    write(path, {"src": np.arange(len(targets)), "dst": targets})


def write_names(random: Random, folder: Path) -> None:
    counts = {"Country": COUNTRIES, "City": CITIES, "Company": COMPANIES, "Topic": TOPICS, "Tag": TAGS}
    for label, count in counts.items():
        write(folder / f"{label.lower()}.csv", {"id": np.arange(count), "name": names(label, np.arange(count))})
    one_each(folder / "city_country.csv", random.integers(0, COUNTRIES, CITIES))
    one_each(folder / "company_country.csv", random.integers(0, COUNTRIES, COMPANIES))
    one_each(folder / "tag_topic.csv", random.integers(0, TOPICS, TAGS))


def write_friendships(random: Random, folder: Path, activity: Numbers) -> None:
    """Half are between people who stand close in a hidden order, which makes communities and triangles."""
    people = len(activity)
    count = 22 * people
    order = random.permutation(people)
    one = draw(random, activity, count)
    near = order[(np.argsort(order)[one] + random.geometric(0.04, count)) % people]
    other = np.where(random.random(count) < 0.5, near, draw(random, activity, count))
    apart = one != other
    pairs = distinct(random, np.minimum(one, other)[apart], np.maximum(one, other)[apart])
    count = len(pairs["src"])
    flipped = random.random(count) < 0.5
    columns = {
        "src": np.where(flipped, pairs["dst"], pairs["src"]),
        "dst": np.where(flipped, pairs["src"], pairs["dst"]),
        "since": some_days(random, count),
        "weight": random.integers(4, 400, count) / 4,
    }
    write(folder / "knows.csv", columns)


def write_people(random: Random, folder: Path, activity: Numbers, fashion: Numbers) -> None:
    people = len(activity)
    columns = {
        "id": np.arange(people),
        "firstName": names("Name", random.integers(0, FIRST_NAMES, people)),
        "lastName": pick(words(random, people // 4, 4, 12).to_pylist(), random.integers(0, people // 4, people)),
        "gender": pick(["man", "woman"], random.integers(0, 2, people)),
        "birthday": dates(random.integers(0, 13_000, people)),
    }
    write(folder / "person.csv", columns)
    one_each(folder / "person_city.csv", draw(random, popularity(random, CITIES), people))
    interests = distinct(random, random.integers(0, people, 20 * people), draw(random, fashion, 20 * people))
    write(folder / "person_tag.csv", interests)
    jobs = distinct(random, random.integers(0, people, 2 * people), random.integers(0, COMPANIES, 2 * people))
    write(folder / "person_company.csv", jobs | {"since": random.integers(2000, 2023, len(jobs["src"]))})
    write_friendships(random, folder, activity)


def write_messages(random: Random, path: Path, seconds: Numbers) -> None:
    """Nearly every content is unique."""
    count = len(seconds)
    content = joined(words(random, count, 3, 8), " ", words(random, count, 5, 40))
    write(path, {"id": np.arange(count), "created": moments(seconds), "content": content})


def write_forums(random: Random, folder: Path, sizes: Sizes, activity: Numbers, fashion: Numbers) -> Numbers:
    """Returns when each post was made."""
    _, forums, posts, _ = sizes
    write(folder / "forum.csv", {"id": np.arange(forums), "title": words(random, forums, 10, 30)})
    one_each(folder / "forum_moderator.csv", draw(random, activity, forums))
    crowds = popularity(random, forums)
    members = distinct(random, draw(random, crowds, 16 * forums), draw(random, activity, 16 * forums))
    write(folder / "forum_member.csv", members | {"joined": some_days(random, len(members["src"]))})

    seconds = some_seconds(random, posts)
    write_messages(random, folder / "post.csv", seconds)
    authors = random.integers(0, len(members["src"]), posts)  # A post is by a member of its forum.
    write(folder / "forum_post.csv", {"src": members["src"][authors], "dst": np.arange(posts)})
    one_each(folder / "post_creator.csv", members["dst"][authors])
    tags = distinct(random, random.integers(0, posts, 2 * posts), draw(random, fashion, 2 * posts))
    write(folder / "post_tag.csv", tags)
    likes = distinct(random, draw(random, activity, 2 * posts), draw(random, popularity(random, posts), 2 * posts))
    liked = seconds[likes["dst"]] + random.integers(1, 7 * DAY, len(likes["dst"]))
    write(folder / "person_like.csv", likes | {"created": moments(liked)})
    return seconds


def write_comments(random: Random, folder: Path, comments: int, activity: Numbers, posted: Numbers) -> None:
    """The first half answer posts. Each later generation is half as large, and answers the one before."""
    start, end = 0, comments // 2
    parents = draw(random, popularity(random, len(posted)), end)
    one_each(folder / "comment_post.csv", parents)
    seconds = posted[parents] + random.integers(1, DAY, end)
    answered = []
    while end < comments:
        count = (comments - end + 1) // 2
        answered.append(random.integers(start, end, count))
        seconds = np.concatenate((seconds, seconds[answered[-1]] + random.integers(1, DAY, count)))
        start, end = end, end + count
    write(folder / "comment_comment.csv", {"src": np.arange(comments // 2, comments), "dst": np.concatenate(answered)})
    write_messages(random, folder / "comment.csv", seconds)
    one_each(folder / "comment_creator.csv", draw(random, activity, comments))


def network(random: Random, folder: Path, scale: float) -> None:
    sizes = Sizes.at(scale)
    activity, fashion = random.lognormal(0, 0.8, sizes.people), popularity(random, TAGS)
    write_names(random, folder)
    write_people(random, folder, activity, fashion)
    posted = write_forums(random, folder, sizes, activity, fashion)
    write_comments(random, folder, sizes.comments, activity, posted)
