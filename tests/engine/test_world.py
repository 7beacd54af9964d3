from dataclasses import dataclass

from tischrunde.engine import Fight, World
from tischrunde.engine.copying import cached_property
from tischrunde.i18n import Name
from tischrunde.rulebook import BaseTables


@dataclass(frozen=True, kw_only=True)
class CachingWorld(World):
    @cached_property
    def summary(self):
        return self.clock, self.fight


def test_a_cached_value_that_a_subclass_adds_follows_every_change():
    world = CachingWorld(tables=BaseTables(), clock=1)
    assert world.summary == (1, None)
    assert world.replace(clock=2).summary == (2, None)
    assert world.replace(fight=Fight()).summary == (1, Fight())
    fighting = world.replace(fight=Fight())
    assert fighting.summary == (1, Fight())
    assert fighting.with_fight(turn=2).summary == (1, Fight(turn=2))


def test_who_stands_where_is_kept_only_if_just_the_fight_changes():
    world = World(tables=BaseTables())
    standing = world.standing
    assert world.replace(fight=Fight()).standing is standing
    assert world.replace(fight=Fight(), sides={"a": Name("A", "A")}).standing is not standing
