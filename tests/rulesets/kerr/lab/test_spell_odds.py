"""The lab's odds for spells, against every outcome of the table's own procedure."""

from collections import Counter
from itertools import product

import pytest

from tests.rulesets.kerr.arena import fighter
from tischrunde.engine import evolve
from tischrunde.engine.drivers import outcomes
from tischrunde.i18n import Refusal
from tischrunde.lab.exact.situation import ATTACKER, TARGET, Situation
from tischrunde.rulebook import with_house_rules
from tischrunde.rulesets.kerr.lab.attack import attack_odds, attack_world
from tischrunde.rulesets.kerr.rules.magic.casting import Cast
from tischrunde.rulesets.kerr.tables import load_tables


def setting(release, target, dice=("1W4", "1W3+1")):
    effects = [{"kind": "damage", "dice": each} for each in dice]
    spell = {"release": release, "target": target, "range": 4, "common": True, "effects": effects}
    tables = with_house_rules(load_tables(), {"spells": {"hex": spell}}, "test", "kerr")
    mage = fighter(tables, "Ylva", dx=8, iq=14, skills=("gather_energy",))
    return tables, mage, fighter(tables, "Gropp", st=99, armour="leather", shield="small_shield")


@pytest.mark.parametrize("from_behind", [False, True])
@pytest.mark.parametrize(
    ("release", "target"), [("aimed", "enemy"), *product(("iq", "at_once"), ("enemy", "around"))]
)
def test_every_kind_of_spell_has_the_tables_odds(release, target, from_behind):
    tables, mage, foe = setting(release, target)
    situation = Situation(spell="hex", distance=4, charges=2, from_behind=from_behind)
    world = attack_world(tables, evolve(mage, charges=2), foe, situation)
    cast = Cast(ATTACKER, "hex", TARGET if target == "enemy" else None)
    if cast.flies(world):  # In a fight it would fly only after everyone's moves.
        world = world.replace(fight=None)
    played = Counter()
    for chance, after in outcomes(world, cast):
        played[foe.health - after.figures[TARGET].health] += chance
    assert attack_odds(tables, mage, foe, situation).loss == played


@pytest.mark.parametrize(
    ("target", "dice", "distance", "code"),
    [
        ("around", ["1W6"], 5, "out-of-reach"),
        ("enemy", ["1W6"], 5, "out-of-reach"),
        ("around", ["1W6"], 1, "in-contact"),
        ("friend", ["1W6"], 2, "no-attack"),
        ("enemy", ["100W10"] * 3, 2, "too-many-totals"),
    ],
)
def test_what_has_no_odds_is_refused(target, dice, distance, code):
    with pytest.raises(Refusal) as refused:
        attack_odds(*setting("iq", target, dice), Situation(spell="hex", distance=distance))
    assert refused.value.code == code
