"""An author enters a poison and a manoeuvre, and a player plays them from a phone."""

import re
from dataclasses import dataclass

import pytest
from playwright.sync_api import Page, expect

from tests.browser.prepared import found
from tests.browser.steps import (
    PRIMARY,
    act,
    button,
    close_dialog,
    expect_place,
    fits_sideways,
    throw,
    use_tool,
)
from tests.browser.taps import COUNT
from tischrunde.campaign import Role
from tischrunde.engine import Order, evolve
from tischrunde.registry import ruleset_named
from tischrunde.tabletop.figures.roster import FigureAdded

YARD = """
# # # # # #
 . H g . . #
# # # # # #
"""


@pytest.fixture
def prepared(rules, tmp_path):
    ruleset = ruleset_named(rules)
    _name, events = ruleset.skirmish(ruleset.load_tables())
    ready = [event.added for event in events if isinstance(event, FigureAdded)]
    orders = {"dodge" if rules == "kerr" else "parry": Order.NEVER}
    foe = next(figure for figure in ready if figure.creature)
    figures = {
        "H": evolve(ready[0], orders=orders),
        "g": evolve(foe, health=40, max_health=40, orders=orders),
    }
    return found(tmp_path, YARD, figures, rules=rules, master_real=False)


@dataclass
class Author:
    """The game master in the editor. Words are given as "English|Deutsch"."""

    page: Page
    language: str

    def say(self, words):
        return words.split("|")[-(self.language == "de")]

    def tap(self, words, within=None):
        button(within or self.page, self.say(words)).click()

    def open_mechanisms(self):
        if self.page.viewport_size["width"] < 600:
            self.tap("More|Mehr")
        for words in ("Rules|Regeln", "House rules|Hausregeln", "Mechanisms|Mechanismen"):
            self.tap(words)

    def form(self, title):
        return self.page.get_by_role("dialog", name=self.say(title)).last

    def field(self, form, label):
        return form.get_by_label(self.say(label), exact=True).filter(visible=True).last

    def fill(self, form, label, text):
        self.field(form, label).fill(self.say(text))

    def options(self, form, label):
        expect(self.page.get_by_role("option")).to_have_count(0)
        self.select(form, label).click()
        self.page.get_by_role("option").first.wait_for()
        return self.page.get_by_role("option")

    def select(self, form, label):
        named = self.page.get_by_text(self.say(label), exact=True)
        return form.locator(".q-select", has=named).filter(visible=True).last

    def choose(self, form, label, option):
        wanted = re.compile(f"^{re.escape(self.say(option))}$")
        self.options(form, label).filter(has_text=wanted).click()

    def give_to(self, form, row):
        self.fill(form, "Who has it|Wer sie hat", row)
        self.page.get_by_role("option", name=self.say(row), exact=True).click()
        form.locator("h2").click()

    def reads(self, form, sentence):
        expect(form.locator(".rule-sentence")).to_have_text(self.say(sentence))

    def save(self, form):
        below = self.page.locator(".dialog").count() - 1
        act(button(form, self.say("Save|Speichern")))
        expect(self.page.locator(".dialog")).to_have_count(below)


def enter_the_poison(author, weapon):
    author.tap("New trait|Neue Eigenschaft")
    trait = author.form("New trait|Neue Eigenschaft")
    author.reads(
        trait, "When it attacks: +1 on the attack roll.|Wenn man angreift: +1 auf den Angriffswurf."
    )
    author.fill(trait, "Name", "Venomous|Giftig")
    author.choose(trait, "When|Wann", "when it hits a target|wenn man ein Ziel trifft")
    author.choose(trait, "Add a case|Fall hinzufügen", "Damage at least|Schaden ab")
    author.choose(trait, "Effect|Wirkung", "condition|Zustand")

    author.tap("New in “Conditions”|Neu in „Zustände“", trait)
    condition = author.form("New condition|Neuer Zustand")
    author.fill(condition, "Name", "Poisoned|Vergiftet")
    author.fill(condition, "Duration in turns|Dauer in Runden", "3")
    author.tap("New in “Traits”|Neu in „Eigenschaften“", condition)
    expect(author.page.locator(".dialog")).to_have_count(3)
    burning = author.form("New trait|Neue Eigenschaft")
    author.reads(burning, "Each turn: it loses 1d4 ST.|In jeder Runde: Man verliert 1W4 TP.")
    author.fill(burning, "Name", "Poison|Gift")
    author.save(burning)
    author.reads(
        condition,
        "It lasts for 3 turns, and brings “Poison” (each turn: it loses 1d4 ST).|"
        "Bringt „Gift“ (in jeder Runde: Man verliert 1W4 TP) mit und gilt für 3 Runden.",
    )
    author.save(condition)

    author.give_to(trait, weapon)
    author.reads(trait, VENOMOUS)
    expect(trait.locator(".rule-preview")).to_contain_text(author.say("→ Venomous|→ Giftig"))
    expect(trait.locator(".rule-preview")).to_contain_text("%")
    author.save(trait)


VENOMOUS = (
    "When it wounds a target: the target gets the condition “Poisoned”.|"
    "Wenn man ein Ziel verwundet: Das Ziel erhält den Zustand „Vergiftet“."
)


def enter_the_bash(author):
    author.tap("New manoeuvre|Neues Manöver")
    form = author.form("New manoeuvre|Neues Manöver")
    author.fill(form, "Name", "Shield bash|Schildstoß")
    needs = "Add what it needs|Voraussetzung hinzufügen"
    author.choose(form, needs, "Needs a shield|Braucht einen Schild")
    author.choose(form, "Check|Probe", "attack roll|Angriffswurf")
    author.choose(form, "Effect|Wirkung", "push back|Zurückstoßen")
    author.reads(
        form,
        "With a shield, after up to half a move, against an adjacent enemy, if an attack roll "
        "succeeds: the target is pushed back 1 hex.|"
        "Mit einem Schild, nach bis zu halber Bewegung, gegen ein feindliches Ziel im "
        "Nachbarfeld, wenn ein Angriffswurf gelingt: Das Ziel wird 1 Feld zurückgestoßen.",
    )
    expect(form.locator(".rule-preview")).to_contain_text("%")
    author.save(form)


def until_its_turn(master, player, wanted):
    """The game master moves things on, and the player throws the initiative, until it shows."""
    for _step in range(8):
        if wanted.count():
            return wanted
        if player.locator(".actions .pad").count():
            throw(player, 6)
        else:
            act(master.locator(PRIMARY))
    pytest.fail(player.locator(".actions").inner_text())


def health_of_the_foe(master):
    return int(re.search(r"(\d+)/40", master.locator(".party-card").last.inner_text())[1])


@pytest.mark.parametrize(
    ("rules", "language", "weapon", "good_throw", "odds"),
    [
        ("kerr", "en", "Weapons: Medium sword", 10, "62.5%"),
        ("alpha", "de", "Waffen: Schwert", 15, "60\u00a0%"),
    ],
)
def test_a_poison_and_a_manoeuvre_from_the_editor_to_the_phone(
    server, prepared, desktop, phone, rules, language, weapon, good_throw, odds
):
    master = desktop(server.url + prepared[Role.GAME_MASTER], language)
    player = phone(server.url + prepared[Role.PLAYER], language)
    author, log = Author(master, language), player.locator(".log")
    say = author.say
    author.open_mechanisms()
    enter_the_poison(author, weapon)
    enter_the_bash(author)
    expect(master.locator(".rule-entry", has_text=say(VENOMOUS))).to_have_count(1)
    expect(log).to_contain_text(say(VENOMOUS))
    author.tap("Table|Tisch")

    attack = player.locator(PRIMARY, has_text=say("Attack|Angreifen"))
    act(until_its_turn(master, player, attack))
    dice = player.locator(".actions", has_text=say("Throw 3d6|Wirf 1W20"))
    until_its_turn(master, player, dice)
    throw(player, good_throw)
    player.evaluate(COUNT)
    master.evaluate(COUNT)
    throw(player, 4)
    expect(log).to_contain_text(say("Ghoul 1: Poisoned|Goblin 1: Vergiftet"))
    if rules == "kerr":
        act(button(player, "Next turn"))  # It declines to force the ghoul back.
    expect(log).to_contain_text(say("Poison takes effect on Ghoul 1|Gift wirkt auf Goblin 1"))
    blow = 3 if rules == "kerr" else 4
    assert 40 - blow - health_of_the_foe(master) in (1, 2, 3, 4)
    taps = [page.evaluate("window.taps") for page in (player, master)]
    assert taps == [2 if rules == "kerr" else 1, 0], "The poison's damage costs no tap."

    if rules == "alpha":
        act(button(player, "Manöver planen"))
    bash = player.locator(".actions .btn", has_text=say("Shield bash|Schildstoß"))
    expect(until_its_turn(master, player, bash)).to_contain_text(odds)
    assert fits_sideways(player)
    act(bash)
    until_its_turn(master, player, dice)
    throw(player, good_throw)
    expect(log).to_contain_text(say("Ghoul 1 is pushed back.|Goblin 1 wird zurückgestoßen."))
    expect_place(player, "G1", 3, 1)


@pytest.mark.parametrize("rules", ["kerr"])
def test_a_form_offers_what_can_apply_and_refuses_a_loop(server, prepared, phone):
    author = Author(phone(server.url + prepared[Role.GAME_MASTER], "en"), "en")

    def offers(label, expected):
        expect(author.options(form, label)).to_have_text(expected)
        author.page.keyboard.press("Escape")

    author.open_mechanisms()
    author.tap("New trait")
    form = author.form("New trait")
    author.fill(form, "Name", "Thorns")
    on_attacks = ["bonus or penalty", "damage bonus", "damage factor", "protection"]
    offers("Effect", [*on_attacks, "ignore the shield", "reach"])
    author.choose(form, "Add a case", "From")
    author.choose(form, "From", "behind")
    author.reads(form, "When it attacks from behind: +1 on the attack roll.")
    offers("Effect", [*on_attacks, "ignore the shield"])

    author.choose(form, "When", "always")
    author.reads(form, "Always: it gets +1 on all checks.")
    offers("Effect", ["bonus or penalty", "movement", "hold", "text to read out"])
    of_the_bearer = ["Own health at most", "Under the condition", "Not under the condition"]
    offers("Add a case", ["Target’s material", *of_the_bearer])

    author.choose(form, "When", "when it is wounded")
    author.choose(form, "Effect", "damage")
    author.reads(form, "When it is wounded from behind: it loses 1d4 ST.")
    author.tap("Remove “From”", form)
    expect(form.locator(".rule-sentence")).to_contain_text("would set the trait off again")
    author.tap("Save", form)
    expect(form.get_by_role("alert")).to_contain_text("name a “Manner” under “Only”")
    author.choose(form, "Falls on", "the opponent")
    author.reads(form, "When it is wounded: the attacker loses 1d4 ST.")
    assert form.locator(".dialog-body").evaluate("body => body.scrollWidth <= body.clientWidth")
    author.save(form)

    author.tap("Spells")
    author.tap("Add a row")
    form = author.form("New in “Spells”")
    expect(author.field(form, "Dice")).to_be_visible()
    expect(form.get_by_text(re.compile("Armour protects|Falls on|Avoided by"))).to_have_count(0)
    expect(author.options(form, "Effect")).to_have_count(10)


@pytest.mark.parametrize("rules", ["alpha"])
def test_an_example_is_added_changed_looked_up_and_reverted(server, prepared, desktop, phone):
    master = desktop(server.url + prepared[Role.GAME_MASTER], "en")
    player = phone(server.url + prepared[Role.PLAYER], "de")
    author = Author(master, "en")
    author.open_mechanisms()
    author.tap("Start from an example")
    expect(author.form("Examples to start from").locator(".rule-entry")).to_have_count(12)
    master.locator(".rule-entry", has_text="When it attacks: it reaches 2 hexes in melee.").click()
    expect(author.form("A pike that strikes")).to_contain_text("Weapons: Pike")
    act(button(master, "Add to the house rules"))
    expect(master.locator(".dialog")).to_have_count(0)

    master.locator(".rule-entry", has_text="Used by: Pike").click()
    form = author.form("Long weapon")
    author.fill(form, "Hexes", "3")
    author.give_to(form, "Weapons: Sword")
    author.reads(form, "When it attacks: it reaches 3 hexes in melee.")
    author.save(form)
    expect(player.locator(".log")).to_contain_text(
        "2 Felder weit. → Wenn man angreift: Man reicht im Nahkampf 3 Felder weit."
    )

    button(player, "Laden").click()
    button(player, "Waffen").click()
    expect(player.locator(".ware", has_text="Pike")).to_contain_text("3 Felder weit")
    for name in ("Mehr", "Regeln", "Tabellen", "Waffen"):
        button(player, name).click()
    player.locator(".book-table tr", has_text="Pike").get_by_text("Lange Waffe").click()
    expect(player.locator(".dialog")).to_contain_text("Man reicht im Nahkampf 3 Felder weit.")
    close_dialog(player)

    author.tap("Past changes")
    act(button(master.locator(".rule-change").first, "Revert"))
    expect(master.locator(".rule-change")).to_have_count(3)
    act(button(master.locator(".rule-change").last, "Revert"))
    author.tap("Mechanisms")
    expect(master.locator(".rule-entry")).to_contain_text("retired")
    expect(master.locator(".rule-entry")).to_contain_text("it reaches 2 hexes")


@pytest.mark.parametrize("rules", ["kerr"])
def test_the_exact_duel_names_what_it_leaves_out(server, prepared, phone):
    master = phone(server.url + prepared[Role.GAME_MASTER], "de")
    author = Author(master, "de")
    author.open_mechanisms()
    author.tap("Mit einem Beispiel anfangen")
    master.locator(".rule-entry", has_text="Schildstoß").click()
    act(button(master, "In die Hausregeln übernehmen"))
    expect(master.locator(".dialog")).to_have_count(0)
    master.locator(".tab-more").click()
    for name in ("Labor", "Duell", "Duell berechnen"):
        button(master, name).click()
    verdict = master.locator(".lab-verdict")
    expect(verdict).to_contain_text("Nicht eingerechnet: Beinstellen, Schildstoß.")
    assert fits_sideways(master)


@pytest.mark.parametrize("rules", ["kerr", "alpha"])
def test_the_list_of_creatures_names_their_traits(server, prepared, desktop):
    master = desktop(server.url + prepared[Role.GAME_MASTER], "en")
    Author(master, "en").open_mechanisms()
    button(master, "Start from an example").click()
    master.locator(".rule-entry", has_text="A troll that heals").click()
    act(button(master, "Add to the house rules"))
    creatures = use_tool(master, "Add creatures").locator(".creature")
    expect(creatures.filter(has_text="Troll blood")).to_have_count(1)
