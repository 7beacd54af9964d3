"""Each trait, condition and manoeuvre as one sentence, wherever it is read."""

import tomllib
from itertools import product

import pytest

from tests.rulesets.complete import COMPLETE_RULE_SETS
from tests.tabletop.village import Village
from tischrunde.i18n import ENGLISH, GERMAN, Refusal
from tischrunde.registry import ruleset_named
from tischrunde.rulebook import with_house_rules
from tischrunde.rulebook.book.search import search
from tischrunde.rulebook.tables.changes import changes_between
from tischrunde.rulebook.tables.listing import listing
from tischrunde.rulebook.tables.outline import columns
from tischrunde.rulebook.tables.preview import preview_changes
from tischrunde.tabletop.game_master.house_rules import ChangeRules

BASE = """
materials.Wachs.name = { de = "Wachs", en = "Wax" }
conditions.Nass.name = { de = "Nass", en = "Wet" }
traits.Gift = { when = "turn", effects = [{ kind = "damage", dice = "1W4" }] }
"""
SENTENCES = [
    (
        "kerr",
        "traits",
        'when = "attacking"\nonly = { from = "behind", manner = "melee" }\n'
        'effects = [{ kind = "modifier", modifier = 4 }]',
        "When it attacks in melee from behind: +4 on the attack roll.",
        "Wenn man im Nahkampf von hinten angreift: +4 auf den Angriffswurf.",
    ),
    (
        "kerr",
        "traits",
        'when = "attacked"\neveryone = true\nonly = { distance_at_least = 5, material = "Wax" }\n'
        'effects = [{ kind = "modifier", modifier = -1 }, '
        '{ kind = "damage_factor", percent = 150 }]',
        "When it is attacked from at least 5 hexes away, as long as it is made of Wax: "
        "−1 on the attacker’s roll; damage ×1.5 (this holds for everyone).",
        "Wenn man aus mindestens 5 Feldern Entfernung angegriffen wird, solange man aus Wachs "
        "besteht: −1 auf den gegnerischen Angriffswurf; Schaden ×1,5 (gilt für alle).",
    ),
    (
        "kerr",
        "traits",
        'when = "hitting"\nonly = { damage_at_least = 3, unaware = true, material = "Wax" }\n'
        'effects = [{ kind = "push", hexes = 2 }, { kind = "knock_down" }, '
        '{ kind = "healing", dice = "2", on = "self" }]',
        "When it hits an unaware target made of Wax for at least 3 damage: the target is pushed "
        "back 2 hexes and is knocked down; it regains 2 ST.",
        "Wenn man ein ahnungsloses Ziel aus Wachs trifft und mindestens 3 Schaden macht: Das Ziel "
        "wird 2 Felder zurückgestoßen und geht zu Boden; man erhält 2 ST zurück.",
    ),
    (
        "alpha",
        "traits",
        'when = "wounded"\nonly = { damage_at_least = 5 }\n'
        'effects = [{ kind = "modifier", modifier = -2, rounds = 2, save = true }]',
        "When it loses at least 5 HP at once: it gets −2 on attacks for 2 rounds "
        "(a save against Magia avoids it).",
        "Wenn man mindestens 5 TP auf einmal verliert: Man erhält für 2 Runden −2 auf Angriffe "
        "(ein Rettungswurf gegen Magia wendet es ab).",
    ),
    (
        "alpha",
        "traits",
        'when = "always"\nonly = { health_at_most = 3, not_condition = "Wet" }\n'
        'effects = [{ kind = "movement", modifier = -2 }]',
        "As long as it has at most 3 HP and does not have the condition “Wet”: "
        "it gets −2 on its movement.",
        "Solange man höchstens 3 TP hat und nicht im Zustand „Nass“ ist: "
        "Man erhält −2 auf die Bewegung.",
    ),
    ("kerr", "conditions", "", "It lasts until further notice.", "Gilt bis auf Weiteres."),
    ("kerr", "conditions", "minutes = 120", "It lasts for 2 hours.", "Gilt für 2 Stunden."),
    (
        "kerr",
        "conditions",
        'turns = 3\ncheck = "st"\ntraits = ["Gift"]',
        "It lasts for 3 turns or until a check against ST succeeds, and brings “Gift” "
        "(each turn: it loses 1d4 ST).",
        "Bringt „Gift“ (in jedem Spielzug: Man verliert 1W4 ST) mit und gilt für 3 Spielzüge "
        "oder so lange, bis eine Probe gegen ST gelingt.",
    ),
    (
        "kerr",
        "manoeuvres",
        'shield = true\nmove = "none"\ncheck = "st"\nagainst = "dx"\n'
        'success = [{ kind = "disarm" }]\nfailure = [{ kind = "knock_down", on = "self" }]',
        "With a shield, without moving, against an adjacent enemy, on winning a contest (ST "
        "against DX): the target drops its weapon; on failure: the figure is knocked down.",
        "Mit einem Schild, ohne Bewegung, gegen ein feindliches Ziel im Nachbarfeld, wenn man den "
        "Vergleich gewinnt (ST gegen DX): Das Ziel lässt die Waffe fallen; bei Misserfolg: "
        "man geht zu Boden.",
    ),
    (
        "alpha",
        "manoeuvres",
        'target = "self"\nsuccess = [{ kind = "end_condition", condition = "Wet" }]',
        "After up to half a move: the figure loses the condition “Wet”.",
        "Nach bis zu halber Bewegung: Man verliert den Zustand „Nass“.",
    ),
]


def housed(tables, rules, text):
    return with_house_rules(tables, tomllib.loads(text), "ours.toml", rules)


def based(rules):
    return housed(ruleset_named(rules).load_tables(), rules, BASE)


@pytest.mark.parametrize(("rules", "table", "fields", "english", "german"), SENTENCES)
def test_one_sentence_stands_in_the_book_and_in_a_preview(rules, table, fields, english, german):
    before = based(rules)
    after = housed(before, rules, f"[{table}.Row]\n{fields}")
    _name, cell = listing(after, table).rows[-1]
    assert (ENGLISH(cell.text), GERMAN(cell.text)) == (english, german)
    (line,) = preview_changes(changes_between(before, after), after)
    assert ENGLISH(line).endswith(f"Row – new · {english}")


@pytest.mark.parametrize("rules", COMPLETE_RULE_SETS)
def test_every_kind_that_a_form_offers_is_accepted_and_has_its_own_words(rules):
    tables = based(rules)
    model = tables.row_types()["traits"]
    effect_type = model.effect_type()
    needed = {"dice": "1d4", "modifier": 2, "percent": 300, "hexes": 2, "condition": "Wet"}
    needed["text"] = "Boo"
    said = []
    for when, kind in product(
        *(columns(m)[f].choices for m, f in ((model, "when"), (effect_type, "kind")))
    ):
        scope = model.scope(when, {})
        field = scope.needed(kind)
        effect = {"kind": kind} | ({field: needed[field]} if field else {})
        only = {"manner": "melee"} if when == "wounded" else {}
        document = {"traits": {"Row": {"when": when, "only": only, "effects": [effect]}}}
        if kind not in scope.kinds_of(effect_type):
            with pytest.raises(Refusal, match="cannot apply here"):
                with_house_rules(tables, document, "ours.toml", rules)
            continue
        after = with_house_rules(tables, document, "ours.toml", rules)
        said += (say(after.traits["row"].in_words(after)) for say in (ENGLISH, GERMAN))
    assert len(set(said)) == len(said) > 70
    assert [sentence for sentence in said if "  " in sentence or " ." in sentence] == []


def test_the_search_finds_a_sentence_and_the_traits_of_a_found_row():
    tables = housed(based("kerr"), "kerr", 'weapons.knife.traits = ["Gift"]')
    for query in ("Messer", "verliert 1W4"):
        found = search(ruleset_named("kerr").book(), tables, query, ENGLISH)
        ((_name, sentence),) = found.tables["traits"].rows
        assert ENGLISH(sentence.text) == "Each turn: it loses 1d4 ST."


def change(village, text):
    before = village.world.tables
    after = housed(before, village.campaign.ruleset.id, text)
    village.do(ChangeRules(changes_between(before, after)))


def test_the_log_keeps_the_sentences_of_their_time():
    village = Village("kerr")
    change(village, BASE)
    change(village, '[traits.Gift]\nwhen = "hitting"\neffects = [{ kind = "disarm" }]')
    change(village, 'traits.Gift.only = { manner = "throw" }')
    first, second = (
        "Each turn: it loses 1d4 ST.",
        "When it hits a target: the target drops its weapon.",
    )
    log = str(village.log("A"))
    assert f"new · {first}" in log
    assert log.count(f"{first} → {second}") == 1
    assert f"{second} → When it hits a target with a throw:" in log


@pytest.mark.parametrize("rules", COMPLETE_RULE_SETS)
def test_a_conditions_sentence_keeps_its_secret_trait_from_players(rules):
    village = Village(rules)
    change(village, BASE.replace('when = "turn"', 'secret = true, when = "turn"'))
    change(village, 'conditions.Wet = { turns = 2, traits = ["Gift"] }')
    change(village, 'conditions.Damp = { traits = ["Gift"] }')
    assert "brings “Gift”" in str(village.log())
    book = [
        ENGLISH(c.text) for row in listing(village.view("A").tables, "conditions").rows for c in row
    ]
    for told in (str(village.log("A")), str(book)):
        assert "It lasts for 2" in told
        assert [word for word in ("Gift", "1d4", "brings", "unknown") if word in told] == []
