from fractions import Fraction

import pytest

from tischrunde.dice import Dice, Throw
from tischrunde.engine import (
    All,
    Choice,
    Command,
    Event,
    Roll,
    Runner,
    World,
    choose,
    outcomes,
    roll,
)
from tischrunde.engine.codec import Codec
from tischrunde.engine.records import Lapsed
from tischrunde.i18n import Refusal
from tischrunde.registry import ruleset_named
from tischrunde.tabletop.setup import SideNamed


class Noted(Event):
    """Uses the world's `shown` as a notepad."""

    note: object

    def apply(self, world):
        return world.replace(shown=self.note)


class Do(Command):
    procedure: object

    async def run(self, game):
        await self.procedure(game)


async def die(game):
    def plan():
        if game.world.shown == "stop":
            raise Refusal("stopped", "That would change nothing.")
        return Roll(by=(), dice=Dice.of(1, game.world.shown or 6))

    return (await roll(plan))[1].shown


async def two_dice(game):
    await Noted(await All(die(game), die(game)))


def started(procedure):
    runner = Runner(World(tables=None))
    runner.start("a", Do(procedure))
    return runner


def test_simultaneous_rolls_may_be_answered_in_any_order():
    runner = started(two_dice)
    first, second = runner.pending
    runner.answer(second.id, Throw(2))
    assert runner.pending == [first]
    assert not runner.answer(first.id, Throw(5)).open
    assert runner.world.shown == [5, 2]


def test_other_dice_make_another_request():
    runner = started(die)
    (old,) = runner.pending
    runner.apply(Noted(20))
    assert runner.resume_unneeded() is None
    with pytest.raises(Refusal, match="no longer asked"):
        runner.answer(old.id, Throw(3))
    assert runner.pending[0].request.dice == Dice.of(1, 20)


def test_a_plan_that_is_now_refused_ends_its_action_with_an_event():
    runner = started(die)
    runner.apply(Noted("stop"))
    assert runner.resume_unneeded().events == (Lapsed(None, "stopped"),)
    assert runner.open_actions == {}


def test_a_question_that_has_become_moot_is_skipped():
    async def ask(game):
        answer = await choose(lambda: None if game.world.shown else Choice(by=(), options=("a",)))
        await Noted(f"got {answer}")

    runner = started(ask)
    runner.apply(Noted("settled"))
    runner.resume_unneeded()
    assert runner.world.shown == "got None"


def test_the_enumerator_gives_exact_chances():
    ends = list(outcomes(World(tables=None), Do(two_dice)))
    assert sum(chance for chance, world in ends if sum(world.shown) == 7) == Fraction(1, 6)


def test_an_older_event_is_upgraded_on_reading(monkeypatch):
    codec = Codec(ruleset_named("kerr"))
    old = {"kind": "side-named", "version": 1, "side": "x", "title": "Gruft"}

    def upgrade(data, version):
        return {"side": data["side"], "name": {"de": data["title"], "en": data["title"]}}

    monkeypatch.setattr(SideNamed, "version", 2)
    monkeypatch.setattr(SideNamed, "upgrade", upgrade)
    assert codec.read_event(old).name.en == "Gruft"
    with pytest.raises(Refusal, match="newer"):
        codec.read_event({**old, "version": 3})
