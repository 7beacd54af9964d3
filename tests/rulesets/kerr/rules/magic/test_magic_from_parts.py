"""A group writes its own school, spells and items in a house-rules file."""

import pytest

from tests.rulesets.kerr.arena import Arena
from tischrunde.dice import Dice
from tischrunde.engine import FOES
from tischrunde.i18n import ENGLISH, Refusal
from tischrunde.rulesets.kerr.rules.combat.dodging import Dodge
from tischrunde.rulesets.kerr.rules.magic.casting import Cast
from tischrunde.rulesets.kerr.rules.magic.gathering import Gather
from tischrunde.rulesets.kerr.rules.magic.items import UseItem
from tischrunde.rulesets.kerr.rules.magic.settings import SetAmbience

RESONANCE = """
[materials.Glas]

[ambiences.Hallen]

[schools.Resonanz]
ambiences = ["Hallen"]
iq_bonus = 2
materials = ["Glas", "Metall"]

[spells.Donner]
release = "iq"
target = "around"
range = 2
common = true
effects = [{ kind = "damage", dice = "1W4" }, { kind = "condition", text = "taub", turns = 1 }]

[spells.Fessel]
release = "aimed"
target = "enemy"
range = 3
common = true
effects = [{ kind = "modifier", modifier = -2, attribute = "dx", turns = 2 }]

[spells.Stich]
Umsetzung = "iq"
Ziel = "enemy"
"allgemein bekannt" = true
Wirkungen = [{ Art = "damage", "Würfel" = "1W8" }]

[magic_items.Donnertrank]
kind = "potion"
spell = "Donner"
portions = 2
price = "7,5"
"""


@pytest.fixture
def staged(house):
    def stage(drawing, **values):
        values["M"] |= {"skills": ("gather_energy",)}
        arena = Arena(drawing, **values)
        arena.runner.world = arena.world.replace(tables=house(RESONANCE))
        return arena

    return stage


def test_a_new_school_has_its_ambience_and_materials(staged):
    arena = staged("M . b", M={"school": "resonanz", "charges": 1}, b={"material": "glas"})
    assert Gather("M").plan(arena.do(SetAmbience("hallen")).world).aptitude.value == 12
    assert arena.do(Cast("M", "energy_ball", "b"), dice=[10, 2]).lost("b") == 5


def test_a_spell_all_around_marks_and_meets_everyone_in_range(staged):
    arena, thunder = staged("A M . b c", M={"charges": 2}), Cast("M", "donner")
    assert thunder.offer(arena.world).endangered == (arena["A"].at, arena["b"].at)
    arena.do(thunder, dice=[10, 1, 3])
    assert [arena.lost(letter) for letter in "AMbc"] == [2, 0, 6, 0]
    assert [(c.name.de, c.turns) for c in arena["b"].conditions] == [("taub", 2)]


def test_an_aimed_spell_need_not_do_damage(staged):
    arena = staged("M . . b c", M={"charges": 2})
    assert arena.refused(Cast("M", "fessel", "c")) == "out-of-reach"
    detail = ENGLISH(Cast("M", "fessel", "b").offer(arena.world).detail)
    assert "DX −4" in detail
    assert "damage" not in detail
    (bound,) = arena.do(Cast("M", "fessel", "b"), dice=[10])["b"].conditions
    assert (bound.modifier, bound.applies_to, arena.lost("b")) == (-4, "dx", 0)


def test_dodging_covers_a_spell_released_against_iq(staged):
    arena = staged("M . b", M={"charges": 1}, initiative={FOES: [6]})
    assert arena.do(Dodge("b"), Cast("M", "stich", "b")).asked.dice == Dice.of(4, 6)


def test_a_new_potion_carries_a_new_spell(staged):
    arena = staged("M . b", M={"items": {"donnertrank": 2}})
    assert arena.world.tables.magic_items["donnertrank"].bundle == 2
    assert arena.do(UseItem("M", "donnertrank"), dice=[10, 3]).lost("b") == 3


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[spells.Energieball]\neffects = []", "at least one effect"),
        ('[spells.Energieball]\neffects = [{ kind = "healing" }]', "needs “Dice”"),
        ('[spells.Energieball]\ntarget = "self"', "needs one target"),
        ('[spells.Licht]\ntarget = "around"', "needs a range"),
        ('[magic_items.Murmel]\nkind = "orb"', "needs a spell"),
        ('[schools.Grau]\nambiences = ["Gebirg"]', "Gebirge"),
    ],
)
def test_incomplete_magic_is_refused_with_the_place_and_the_fix(house, text, message):
    with pytest.raises(Refusal, match=message) as refused:
        house(text)
    assert "house.toml" in str(refused.value)


@pytest.mark.parametrize(("material", "dice"), [("glas", "1d8+3"), ("organic", "1d8−3")])
def test_the_preview_of_a_spell_released_against_iq_counts_the_material(staged, material, dice):
    arena = staged("M . b", M={"school": "resonanz", "charges": 1}, b={"material": material})
    assert dice in ENGLISH(Cast("M", "stich", "b").offer(arena.world).detail)
