"""The API's request and response bodies. Texts are translated; ids, kinds and codes are not.

The class names and docstrings appear in the public OpenAPI description.
"""

from datetime import date
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, StrictInt, StrictStr


class Schema(BaseModel):
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)


class Repeatable(Schema):
    id: Annotated[str, Field(min_length=1, max_length=100)] | None = None
    """Any text that the seat uses once. Sending it again gives the first result."""


class Order(Repeatable):
    command: dict[str, Any]
    moment: str | None = None
    """The moment for which the command was chosen. If that has passed, it is refused."""


class Reply(Repeatable):
    answer: StrictInt | StrictStr | None = None
    """An option's key, or what real dice show without the bonus. Null has the table roll."""


class Slip(Schema):
    commit: StrictInt
    """The `take_back` of /pending."""


class Speech(Schema):
    text: StrictStr
    figure: StrictStr | None = None
    """Who speaks: one of the seat's figures, or for the game master any."""


class Refused(Schema):
    code: str
    text: str


class Done(Schema):
    commit: int
    moment: str


class View(Done):
    campaign: str
    rules: str
    role: str
    plays: list[str]
    """The seat's figures. The game master's are those that no player has."""
    world: dict[str, Any]


class Option(Schema):
    key: str
    label: str


class Question(Schema):
    id: str
    by: list[str]
    own: bool
    """False when the game master sees what a player is expected to answer."""
    title: str
    detail: str | None
    chance: float | None
    dice: str | None
    options: list[Option]


class Pending(Done):
    requests: list[Question]
    """What this seat may answer."""
    waiting_for: list[str]
    """The figures that owe an answer, or else a move."""
    take_back: int | None
    """The commit of the seat's last move, if it rolled and revealed nothing."""


class Offer(Schema):
    label: str
    detail: str | None
    chance: float | None
    refusal: Refused | None
    command: dict[str, Any]


class Offers(Done):
    offers: list[Offer]


class Line(Schema):
    title: str | None
    text: str | None
    verdict: str | None
    detail: str | None
    shown: int | None
    faces: list[int]
    real_dice: bool


class Entry(Schema):
    id: str
    commit: int
    lines: list[Line]


class Log(Schema):
    entries: list[Entry]
    """Newest first."""


class Recap(Schema):
    evenings: list[date]
    """The days on which something was played or said, newest first."""
    markdown: str
