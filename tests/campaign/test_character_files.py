"""A character that is downloaded in one campaign and loaded in another."""

import base64
from dataclasses import fields, replace
from decimal import Decimal
from io import BytesIO
from random import Random

import pytest
from PIL import Image

from tests.rulesets.complete import COMPLETE_RULE_SETS
from tischrunde.campaign import Campaign
from tischrunde.campaign.character_files import download, upload
from tischrunde.campaign.pictures import uploads
from tischrunde.dice import Dice
from tischrunde.engine import Condition, Order, Thing, evolve
from tischrunde.i18n import ENGLISH, Name, Refusal
from tischrunde.registry import ruleset_named
from tischrunde.rulebook import with_house_rules
from tischrunde.rulebook.files.toml_files import MAX_FILE_BYTES
from tischrunde.rulesets.alpha.rules.figure import NaturalAttack as AlphaAttack
from tischrunde.rulesets.kerr.rules.character.creatures import creature_named
from tischrunde.rulesets.kerr.rules.figure import NaturalAttack as KerrAttack
from tischrunde.tabletop.figures.roster import MAX_COMPANIONS, Approve, FigureAdded, RemoveFigure
from tischrunde.tabletop.map.pictures import TOKEN
from tischrunde.tabletop.setup import opening_events

BITE, D4 = Name("Biss", "Bite"), Dice.of(1, 4)
OF_THE_TABLE = {
    *("id", "side", "creature", "approved", "turned_down", "as_built", "master", "scene", "at"),
    *("facing", "trail", "hidden", "secret", "veiled", "role", "unaware"),
}
"""Where a figure stands and who may see it. The next table decides these anew."""
OF_COMPANIONS = {"breed", "tricks"}
NAMED_IN_THE_NOTICE = {
    "surrendered": True,
    "darkvision": True,
    "switched_off": ("armour",),
    "stance": "lying",
    "charges": 1,
    "gatherings": 1,
    "dead_below": -3,
}
SHARED = {
    "name": Name("Jörg & <b>", "George"),
    "health": 5,
    "max_health": 12,
    "money": Decimal("63.375"),
    "lights": {"lamp_oil": 17, "torch": 5},
    "lit": "torch",
    "minutes_rested": 90,
    "things": (
        Thing(id="key", name=Name("Schlüssel", "Key")),
        Thing(id="pearl", name=BITE, description=Name("a\nb", "c"), count=3, worth=Decimal("7.5")),
    ),
    "story": {"biography": "Born.\nRaised."},
    "shield": "shield",
}
HOUSE_RULES = {
    "materials": {"Knochen": {}},
    "traits": {"Zäh": {"when": "attacked", "effects": [{"kind": "protection", "modifier": 1}]}},
}
TRAVELLING = {
    "kerr": SHARED
    | {
        "items": {"crossbow": 1, "knife": 2, "leather": 1, "small_shield": 1, "bolts": 7},
        "orders": {"dodge": Order.ALWAYS},
        "conditions": (
            Condition(Name("Gift", "Poison"), -2, "dx", 0, False),
            Condition(BITE, minutes=90),
        ),
        "weapon": "knife",
        "armour": "leather",
        "shield": "small_shield",
        "loading": {"crossbow": 1},
        "dx": 11,
        "iq": 13,
        "ma": 7,
        "species": "elf",
        "skills": ("riding",),
        "school": "green",
        "material": "stone",
        "shield_slung": True,
        "natural_attack": KerrAttack(BITE, D4),
        "dive": D4,
        "natural_protection": 1,
        "load": -1,
        "flies": True,
        "tended": True,
        "profession": "paladin",
        "spells": ("energy_ball",),
        "spell_form": "sparks",
        "shards": ("energy_ball", "energy_ball"),
        "learning": {"sword": 2},
        "proposed_skills": ("Juggling",),
        "foreign_skills": {"Pottery": 1},
    },
    "alpha": SHARED
    | {
        "items": {"pistol": 1, "sword": 2, "plate": 1, "shield": 1, "ration": 3},
        "orders": {"parry": Order.NEVER, "riposte": Order.ASK},
        "conditions": (Condition(Name("Gift", "Poison"), -2, "save", 0, False), Condition(BITE)),
        "weapon": "sword",
        "armour": "plate",
        "loading": {"pistol": 1},
        **dict.fromkeys(("essence", "intuition", "might", "reflexes", "constitution", "wits"), 13),
        "character_class": "mage",
        "xp": 6000,
        "level": 2,
        "bonus_category": "ranged",
        "skills": {"lore": 2},
        "oddments": ("Schwert", "a pebble"),
        "spells": ("spark",),
        "spells_cast": 1,
        "natural_attack": AlphaAttack(BITE, D4, "small"),
        "natural_armour": 1,
        "natural_bonus": -1,
        "natural_movement": 0,
    },
}


OF_HOUSE_RULES = {
    "kerr": {"traits": ("zaeh",)},
    "alpha": {"traits": ("zaeh",), "material": "knochen"},
}


def portrait(seed):
    noise = Image.frombytes("RGB", (256, 256), Random(seed).randbytes(3 * 256 * 256))
    noise.save(file := BytesIO(), "PNG")
    return uploads.prepare(file.getvalue(), TOKEN)


def table_with(rules, *figures, tables=None):
    """Gives the campaign and the seat of a player who has the first figure."""
    ruleset = ruleset_named(rules)
    events = [*opening_events(tables or ruleset.load_tables()), *map(FigureAdded, figures)]
    campaign = Campaign.create(None, ruleset, BITE, events)
    seat = campaign.seating.join().id
    if figures:
        campaign.seating.hand_over(campaign.seats.game_master.id, figures[0].id, seat)
    return campaign, seat


def hero(rules, **changes):
    return ruleset_named(rules).figure_type(id="hero", **TRAVELLING[rules] | changes)


def dog(number=1, **changes):
    model = creature_named(ruleset_named("kerr").load_tables(), "dog")
    name = Name(f"Bello {number}", f"Bello {number}")
    own = {"id": f"dog{number}", "name": name, "master": "hero", "side": "party"}
    return evolve(model, tricks=("Sit",), health=2, **own | changes)


def loaded(rules, content):
    campaign, seat = table_with(rules)
    campaign.submit(seat, upload(campaign, seat, content.encode(), "file.toml"))
    return campaign, seat


def values(figure):
    figure = evolve(figure, things=tuple(evolve(thing, id="") for thing in figure.things))
    return {f.name: getattr(figure, f.name) for f in fields(figure) if f.name not in OF_THE_TABLE}


@pytest.mark.parametrize("rules", COMPLETE_RULE_SETS)
def test_every_field_of_a_figure_travels_or_is_named_or_belongs_to_the_table(rules):
    """A new field fails here until it has a value in one of the lists above."""
    ruleset, figure = ruleset_named(rules), hero(rules, **OF_HOUSE_RULES[rules])
    blank = ruleset.figure_type(name=BITE, health=1, max_health=1)
    for name, usual in values(blank).items():
        if name in NAMED_IN_THE_NOTICE:
            assert ruleset.left_out_of_file(replace(figure, **{name: NAMED_IN_THE_NOTICE[name]}))
        elif name not in {"portrait", *OF_COMPANIONS}:
            assert getattr(figure, name) != usual, name
    assert not ruleset.left_out_of_file(figure)


@pytest.mark.parametrize("rules", COMPLETE_RULE_SETS)
def test_a_downloaded_character_loads_elsewhere_as_an_equal_one(rules):
    faces = [portrait(1), portrait(2)]
    figures = [hero(rules, portrait=faces[0].id)]
    figures += [dog(portrait=faces[1].id), dog(2)] if rules == "kerr" else []
    home, player = table_with(rules, *figures)
    for face in faces:
        uploads.save_picture(home, face)
    file = download(home, player, "hero")
    away, seat = loaded(rules, file.content)
    arrived = list(away.world.figures.values())
    assert (list(map(values, arrived)), file.notice) == (list(map(values, figures)), None)
    assert uploads.picture_for(away, seat, faces[0].id).content() == faces[0].data
    assert [figure.master for figure in arrived[1:]] == [arrived[0].id] * len(figures[1:])
    assert away.seats[seat].figures == tuple(away.world.figures)


@pytest.mark.parametrize("rules", COMPLETE_RULE_SETS)
def test_a_characters_own_traits_travel_to_a_table_that_has_them(rules):
    tables = with_house_rules(ruleset_named(rules).load_tables(), HOUSE_RULES, "ours", rules)
    figure = hero(rules, **OF_HOUSE_RULES[rules])
    file = download(*table_with(rules, figure, tables=tables), "hero")
    assert "Zäh" in ENGLISH(file.notice)
    away, seat = table_with(rules, tables=tables)
    away.submit(seat, upload(away, seat, file.content.encode(), "file.toml"))
    assert list(map(values, away.world.figures.values())) == [values(figure)]


def test_the_notice_names_what_stays_behind_and_the_house_rules_that_are_needed():
    added = {"goods": {"Kreide": {"price": 1}}}
    tables = with_house_rules(ruleset_named("kerr").load_tables(), added, "ours", "kerr")
    figure = hero("kerr", charges=2, switched_off=("armour",)).with_items("kreide", 1)
    home, player = table_with("kerr", figure, dog(stance="lying"), tables=tables)
    assert ENGLISH(download(home, player, "hero").notice) == (
        "Not in the file: George (switched off: DX for armour, gathered energy), "
        "Bello 1 (kneeling or lying). Another table needs your house rules for: Kreide."
    )


def test_a_file_stays_within_the_limits_of_a_file_and_says_what_that_cost():
    faces = [portrait(seed) for seed in range(MAX_COMPANIONS + 1)]
    pack = [dog(number, portrait=face.id) for number, face in enumerate(faces, 1)]
    home, player = table_with("kerr", hero("kerr"), *pack)
    for face in faces:
        uploads.save_picture(home, face)
    file = download(home, player, "hero")
    assert len(file.content.encode()) <= MAX_FILE_BYTES
    assert "Not in the file: Bello 21, " in ENGLISH(file.notice)
    assert "Bello 20 (the picture)" in ENGLISH(file.notice)
    assert len(loaded("kerr", file.content)[0].world.figures) == 1 + MAX_COMPANIONS


def test_a_file_tells_nothing_of_what_the_game_master_hides():
    secret = dog(breed="hellhound_of_the_finale", hidden=True, secret=True)
    home, _player = table_with("kerr", hero("kerr", hidden=True), secret)
    content = download(home, home.seats.game_master.id, "hero").content
    assert not any(word in content for word in ("hellhound", "hidden", "secret"))


def test_all_that_a_players_file_brings_waits_for_approval_and_is_shown_for_it():
    home, player = table_with("kerr", hero("kerr"), dog())
    away, _seat = loaded("kerr", download(home, player, "hero").content)
    master, (character, animal) = away.seats.game_master.id, away.world.figures.values()
    assert not character.approved and not animal.approved
    rows = away.ruleset.sheet_rows(away.world.tables, character)
    shown = {ENGLISH(label): ENGLISH(value) for label, value in rows}
    assert (shown["Conditions"], shown["Natural attack"]) == ("Poison −2, Bite", "Bite (1d4)")
    assert {"Spells", "Charged shards", "Can fly", "Begun lights", "Learning"} <= shown.keys()
    away.submit(master, RemoveFigure(character.id))
    assert not away.world.figures
    away.undo(master)
    away.submit(master, Approve(character.id))
    assert all(figure.approved for figure in away.world.figures.values())


def test_a_picture_of_any_other_kind_is_made_into_a_token():
    Image.new("RGB", (40, 90), "teal").save(drawn := BytesIO(), "PNG")
    wrapped = base64.encodebytes(drawn.getvalue()).decode()
    away, _seat = loaded("kerr", f'{SMALLEST}[Bild]\nDaten = """\n{wrapped}"""')
    (figure,) = away.world.figures.values()
    assert figure.portrait == uploads.prepare(drawn.getvalue(), TOKEN).id


SMALLEST = 'name = "Tova"\nspecies = "Elf"\nst = 9\ndx = 12\niq = 11\n'
PACK = '[[companions]]\nname = "Bello"\nst = 4\ndx = 12\niq = 0\n' * (MAX_COMPANIONS + 1)


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ('[picture]\ndata = "ä!"', "The picture is damaged"),
        ('[picture]\ndata = "AAAA"', "file.toml: That file is no picture"),
        ("[lights]\nChalk = 5", "If a house rule added it"),
        ('portrait = "scene-0"', "“portrait” is unknown"),
        ("approved = true", "“approved” is unknown"),
        ('lit = "Fackel"', "Add them under [lights]"),
        ('[orders]\ndodge = "often"', "orders.dodge: “often” is unknown"),
        (
            '[[conditions]]\nname = "Luck"\nmodifier = 500',
            "conditions.1.modifier: 500 is too large",
        ),
        ('proposed_skills = ["a", "b", "c", "d", "e", "f"]', "Keep at most 5"),
        (PACK, "at most 20 companions"),
    ],
    ids=lambda text: text[:20],
)
def test_a_faulty_file_is_refused_with_its_cause(more, words):
    with pytest.raises(Refusal) as refused:
        loaded("kerr", SMALLEST + more)
    assert words in ENGLISH(refused.value)
