"""Random play under random traits, conditions and manoeuvres.

TISCHRUNDE_MECHANISMS sets how many games each test plays, and TISCHRUNDE_FIRST_SEED the first.
"""

import os
import random
import shutil
from collections import Counter
from contextlib import suppress

import pytest

from tests.play.evening import Evening
from tests.play.mechanisms.any_mechanism import SECRET
from tests.play.random_play import RandomPlayer, worded
from tests.play.secrecy.received import holds
from tests.play.settings import random_campaign
from tests.play.test_evenings import FIRST_SEED, all_that_reaches, play_checked
from tests.play.test_random_play import state
from tests.rulesets.complete import COMPLETE_RULE_SETS
from tischrunde.campaign import Campaign
from tischrunde.campaign.storage.store import Store
from tischrunde.engine import Aim, Condition
from tischrunde.engine.bots import Temper
from tischrunde.i18n import GERMAN, Refusal
from tischrunde.lab.exact.duel import duel
from tischrunde.lab.fights import fight
from tischrunde.lab.protocol import lab_of
from tischrunde.rulebook.tables.changes import changes_between
from tischrunde.tabletop.figures.conditions import SetCondition

GAMES = int(os.environ.get("TISCHRUNDE_MECHANISMS", "2"))
SEEDS = range(FIRST_SEED, FIRST_SEED + GAMES)
LAST_TURN, MOST_STEPS_A_TURN = 8, 400
NEW_EVENTS = {
    "trait-set-off",
    "effect-rolled",
    "effect-told",
    "resisted",
    "pushed",
    "condition-set",
    "condition-ended",
    "manoeuvre-tried",
    "secret-traits-applied",
    "course-begun",
    "chain-stopped",
}
OWN_EVENTS = {"kerr": {"knocked-down", "manoeuvre-lapsed"}, "alpha": {"disarmed"}}

pytestmark = pytest.mark.parametrize("rules", COMPLETE_RULE_SETS)


class Trickster(RandomPlayer):
    """Tries a manoeuvre far more often than its place among the offers would have it."""

    def offers(self):
        offers = super().offers()
        tricks = [offer for offer in offers if offer.command.kind == "manoeuvre"]
        return tricks if tricks and self.rng.random() < 0.3 else offers


def trickster(rules, seed, path=None):
    rng = random.Random(seed)
    return Trickster(random_campaign(rules, rng, path, mechanisms=True), rng)


def some_turns(player):
    """Yields after each command. Mechanisms can make a fight endless, but never a turn."""
    campaign, steps = player.campaign, Counter()
    campaign.submit(player.seat, campaign.ruleset.start_fight())
    while campaign.world.fight or campaign.asked(player.seat):
        turn = campaign.world.fight and campaign.world.fight.turn
        if turn and turn > LAST_TURN and not campaign.asked(player.seat):
            campaign.submit(player.seat, campaign.history.codec.commands["end-fight"]())
        else:
            player.step()
        steps[turn] += 1
        assert steps[turn] < MOST_STEPS_A_TURN, "The turn does not end."
        yield


def afflict_a_survivor(player):
    """Few fights end while somebody who still stands has a condition with turns to come."""
    campaign = player.campaign
    for row in campaign.world.tables.conditions.values():
        for figure in [f for f in campaign.world.on_map if f.up][:1]:
            campaign.submit(player.seat, SetCondition(figure.id, Condition(row.name)))
        while campaign.asked(player.seat):
            player.step()


def events_of(campaign):
    steps = (step for commit in campaign.history.backwards() for step in commit.steps)
    return {event.kind for step in steps for event in step.events}


def test_fights_bring_every_new_event_and_their_log_is_the_live_world(rules):
    unseen = NEW_EVENTS | OWN_EVENTS[rules]
    for played, seed in enumerate(range(FIRST_SEED, FIRST_SEED + 4 * GAMES + 60)):
        if played >= 4 * GAMES and not unseen:
            break
        player = trickster(rules, seed)
        try:
            assert sum(1 for _ in some_turns(player))
            afflict_a_survivor(player)
            assert Campaign(player.campaign.store).world == player.campaign.world
        except Exception as error:
            error.add_note(f"Seed {seed}")
            raise
        unseen -= events_of(player.campaign)
    assert not unseen


@pytest.mark.parametrize("seed", SEEDS)
def test_a_player_is_offered_nothing_in_vain_and_learns_of_no_secret_trait(rules, seed):
    player = trickster(rules, seed)
    campaign, guest = player.campaign, player.campaign.seating.join().id
    for figure in campaign.seating.free_characters(guest)[:2]:
        campaign.seating.claim(guest, figure)
    for number, _ in enumerate(some_turns(player)):
        view, due = campaign.view(guest), campaign.ruleset.to_act(campaign.world)
        offers = [
            offer
            for figure in set(due) & set(campaign.seats[guest].figures)
            for other in view.on_map
            for offer in campaign.ruleset.offers(view, figure, Aim(other.at))
        ]
        possible = (offer.command for offer in offers if not offer.refusal)
        assert not [command for command in possible if command.refusal(campaign.world)]
        shown = worded(*offers, *(asked.prompt for asked in campaign.asked(guest)))
        assert not [text for text in shown if "{" in text or "None" in text or holds(text, SECRET)]
        if number % 10 == 0:
            assert not holds(all_that_reaches(campaign, guest, 12), SECRET)
    assert not holds(all_that_reaches(campaign, guest, None), SECRET)
    assert holds(all_that_reaches(campaign, player.seat, None), SECRET)


@pytest.mark.parametrize("seed", SEEDS)
def test_real_dice_undo_and_a_restart_change_nothing(rules, seed, tmp_path):
    player = trickster(rules, seed, tmp_path / "live")
    live = player.campaign
    live.seating.set_preferences(player.seat, real_dice=True)
    for _ in some_turns(player):
        now = state(live)
        if player.rng.random() < 0.1:
            shutil.copy(tmp_path / "live", tmp_path / "twin")
            twin = Campaign(Store(tmp_path / "twin"))
            assert state(twin) == now
            twin.undo(player.seat)
            twin.redo(player.seat)
            assert state(twin) == now
            twin.store.close()


@pytest.mark.parametrize("seed", SEEDS)
def test_bots_send_only_legal_commands(rules, seed, monkeypatch):
    monkeypatch.setattr(fight, "MAX_TURNS", 12)
    player = trickster(rules, seed)
    ruleset, world = player.campaign.ruleset, player.campaign.world
    for temper in Temper:
        bots = dict.fromkeys(world.sides, ruleset.bot(temper))
        outcome = fight.play_fight(ruleset, world, bots, player.rng)
        assert outcome.finished or outcome.turns == fight.MAX_TURNS


@pytest.mark.parametrize("seed", SEEDS)
def test_the_exact_lab_copes_with_each_row_and_any_figures(rules, seed):
    player = trickster(rules, seed)
    ruleset, world, rng = player.campaign.ruleset, player.campaign.world, player.rng
    tables, figures, shown = world.tables, list(world.figures.values()), []
    other, plain = trickster(rules, seed + 1).campaign.world.tables, ruleset.load_tables()
    for before, given in ((plain, ()), (other, figures)):
        for section, key in {tuple(c.path.split(".")[:2]) for c in changes_between(before, tables)}:
            for metric in lab_of(ruleset).metrics(ruleset, before, tables, section, key, given):
                shown += map(
                    GERMAN, (metric.title(tables), metric.read(before), metric.read(tables))
                )
    assert len(shown) > 100
    assert not [text for text in shown if "{" in text or "None" in text]
    for _ in range(6):
        with suppress(Refusal):
            odds = duel(ruleset, tables, *rng.sample(figures, 2))
            assert sum(odds.wins) + odds.stalemate == pytest.approx(1)


class EveningWithMechanisms(Evening):
    def play(self):
        """Several steps, so that the fights get as far as their mechanisms."""
        for _ in range(4):
            if self.campaign.asked(self.master) or self.world.fight:
                Trickster(self.campaign, self.rng).step()
            else:
                super().play()
            self._disclose()

    def curse(self):
        """The game master puts one of the group's conditions on anybody."""
        row = self.rng.choice(list(self.world.tables.conditions.values()))
        with suppress(Refusal):
            super().curse()
        self.send("set-condition", self.any_figure().id, Condition(row.name))


@pytest.mark.parametrize("seed", SEEDS[: max(1, GAMES // 2)])
def test_an_evening_leaks_nothing_and_survives_going_back(rules, seed, tmp_path):
    evening = EveningWithMechanisms(rules, seed, tmp_path / "data", mechanisms=True)
    happened = set()

    def check():
        campaign = evening.campaign
        happened.update(e.kind for step in campaign.history.head.steps for e in step.events)
        if all(t.unknown for key, t in campaign.world.tables.traits.items() if holds(key, SECRET)):
            seat = evening.rng.choice(evening.audience)
            assert not holds(all_that_reaches(campaign, seat, 12), SECRET)

    play_checked(evening, seed, tmp_path / "copy", check)
    assert happened & NEW_EVENTS
