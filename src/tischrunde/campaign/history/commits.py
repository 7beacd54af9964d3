"""A commit is everything that followed from one accepted command. Commits form a tree."""

import json
import re
from dataclasses import asdict, dataclass
from typing import Any

from tischrunde.campaign.history.audiences import Audience, InSpotlight
from tischrunde.dice import Throw
from tischrunde.engine import Step
from tischrunde.engine.codec import Codec


@dataclass(frozen=True, kw_only=True)
class Commit:
    id: int
    parent: int | None
    seat: str | None = None
    steps: tuple[Step, ...] = ()
    audiences: tuple[Audience, ...] = ()
    """Who may read of each event, in the order of the steps."""
    open_actions: tuple[str, ...] = ()
    redo: int | None = None
    """For a rewind, the commit that it went back from."""
    replays: int | None = None
    """For one that a correction played again, the commit in which it first happened."""

    @property
    def action(self) -> str | None:
        """The action that the command began or answered."""
        return self.steps[0].action if self.steps else None


def action_id(commit: int, number: int) -> str:
    return f"{commit}-{number}"


def began_in(action: str) -> int:
    """The id of the commit in which an action began."""
    return int(action.partition("-")[0])


def made_in(key: str) -> int:
    """The commit whose action gave a figure, scene or side its id, or 0 for a fixed id."""
    found = re.fullmatch(r"([0-9]{1,15})-[0-9]+\.[0-9]+", key)
    return int(found[1]) if found else 0


def write_body(commit: Commit, codec: Codec[Any]) -> str:
    steps = [
        {
            "action": step.action,
            "command": step.command and codec.write(step.command),
            "request": step.request,
            "answer": asdict(step.answer) if isinstance(step.answer, Throw) else step.answer,
            "events": [codec.write(event) for event in step.events],
            "open": step.open,
        }
        for step in commit.steps
    ]
    body = {
        "seat": commit.seat,
        "steps": steps,
        "audiences": [asdict(a) if isinstance(a, InSpotlight) else a for a in commit.audiences],
        "open_actions": commit.open_actions,
        "redo": commit.redo,
        "replays": commit.replays,
    }
    return json.dumps(body, separators=(",", ":"))


def read_commit(commit_id: int, parent: int | None, text: str, codec: Codec[Any]) -> Commit:
    body = json.loads(text)
    return Commit(
        id=commit_id,
        parent=parent,
        seat=body["seat"],
        steps=tuple(_read_step(step, codec) for step in body["steps"]),
        audiences=tuple(map(_read_audience, body["audiences"])),
        open_actions=tuple(body["open_actions"]),
        redo=body["redo"],
        replays=body.get("replays"),
    )


def _read_audience(data: Any) -> Audience:
    if isinstance(data, dict):
        return InSpotlight(tuple(data["present"]), tuple(data["absent"]))
    return tuple(data) if isinstance(data, list) else data


def _read_step(data: dict[str, Any], codec: Codec[Any]) -> Step:
    answer = data["answer"]
    if isinstance(answer, dict):
        answer = Throw(answer["shown"], tuple(answer["faces"]), answer["real"])
    return Step(
        action=data["action"],
        events=tuple(map(codec.read_event, data["events"])),
        open=data["open"],
        command=data["command"] and codec.read_past_command(data["command"]),
        request=data["request"],
        answer=answer,
    )
