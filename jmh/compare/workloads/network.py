"""The schema of the `network` dataset, and the parameters of its queries."""

import datetime
import random
import string

from compare.data.network import COUNTRIES, DAYS, FIRST_DAY, FIRST_NAMES, TAGS, TOPICS, Sizes
from compare.workloads.model import Graph, Nodes, Relationships

NAMED = {"id": "INT64", "name": "STRING"}
MESSAGE = {"id": "INT64", "created": "TIMESTAMP", "content": "STRING"}
PERSON = {"id": "INT64", "firstName": "STRING", "lastName": "STRING", "gender": "STRING", "birthday": "DATE"}


def parameters(source: random.Random, scale: float) -> dict[str, object]:
    sizes = Sizes.at(scale)
    moment = datetime.datetime(1970, 1, 1) + datetime.timedelta(days=FIRST_DAY + source.randrange(100, DAYS - 100))
    person, other = source.sample(range(sizes.people), 2)
    country, other_country = source.sample(range(COUNTRIES), 2)
    return {
        "person": person,
        "other": other,
        "post": source.randrange(sizes.posts),
        "comment": source.randrange(sizes.comments),
        "firstName": f"Name{source.randrange(FIRST_NAMES)}",
        "country": f"Country{country}",
        "otherCountry": f"Country{other_country}",
        "tag": f"Tag{source.randrange(TAGS)}",
        "topic": f"Topic{source.randrange(TOPICS)}",
        "year": source.randrange(2005, 2023),
        "day": moment.date(),
        "moment": moment,
        "dayLater": moment + datetime.timedelta(days=1),
        "monthLater": moment + datetime.timedelta(days=30),
        "prefix": "".join(source.choices(string.ascii_letters, k=2)),
        "born": datetime.date(1970, 1, 1) + datetime.timedelta(days=source.randrange(13_000)),
        "posts": source.sample(range(sizes.posts), 100),
    }


NETWORK = Graph(
    "network",
    [
        *(Nodes(label, f"{label.lower()}.csv", NAMED, ["name"]) for label in ("Country", "Topic", "Tag")),
        *(Nodes(label, f"{label.lower()}.csv", NAMED) for label in ("City", "Company")),
        Nodes("Person", "person.csv", PERSON, ["firstName"]),
        Nodes("Forum", "forum.csv", {"id": "INT64", "title": "STRING"}),
        Nodes("Post", "post.csv", MESSAGE, ["created", "content"]),
        Nodes("Comment", "comment.csv", MESSAGE),
    ],
    [
        Relationships("City", "IsIn", "Country", "city_country.csv"),
        Relationships("Company", "IsIn", "Country", "company_country.csv"),
        Relationships("Tag", "HasTopic", "Topic", "tag_topic.csv"),
        Relationships("Person", "LivesIn", "City", "person_city.csv"),
        Relationships("Person", "HasInterest", "Tag", "person_tag.csv"),
        Relationships("Person", "WorksAt", "Company", "person_company.csv", {"since": "INT64"}),
        Relationships("Person", "Knows", "Person", "knows.csv", {"since": "DATE", "weight": "DOUBLE"}),
        Relationships("Person", "Likes", "Post", "person_like.csv", {"created": "TIMESTAMP"}),
        Relationships("Forum", "HasModerator", "Person", "forum_moderator.csv"),
        Relationships("Forum", "HasMember", "Person", "forum_member.csv", {"joined": "DATE"}),
        Relationships("Forum", "Holds", "Post", "forum_post.csv"),
        Relationships("Post", "HasCreator", "Person", "post_creator.csv"),
        Relationships("Post", "HasTag", "Tag", "post_tag.csv"),
        Relationships("Comment", "HasCreator", "Person", "comment_creator.csv"),
        Relationships("Comment", "ReplyOf", "Post", "comment_post.csv"),
        Relationships("Comment", "ReplyOf", "Comment", "comment_comment.csv"),
    ],
    parameters,
)
