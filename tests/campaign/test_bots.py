import asyncio
import random
from dataclasses import replace

import pytest

from tischrunde.campaign import Campaign, Library
from tischrunde.campaign.bots.assignments import Tempo
from tischrunde.campaign.storage.archive import read_archive, write_archive
from tischrunde.engine import FOES, PARTY
from tischrunde.engine.bots import Temper
from tischrunde.engine.bots.morale import Morale
from tischrunde.i18n import ENGLISH, GERMAN, Refusal
from tischrunde.registry import ruleset_named
from tischrunde.rulesets.alpha.rules.combat.declaring import Declare
from tischrunde.rulesets.alpha.rules.combat.melee import Pass
from tischrunde.rulesets.alpha.rules.combat.moving import Move
from tischrunde.rulesets.alpha.rules.world import Phase
from tischrunde.rulesets.kerr.rules.combat.turn import NextTurn
from tischrunde.tabletop.figures.roster import FigureAdded, SetHealth
from tischrunde.web.bots.pacing import Pacer


def skirmish(rules, *sides, secret=False):
    ruleset = ruleset_named(rules)
    name, events = ruleset.skirmish(ruleset.load_tables())
    if secret:
        events = [
            FigureAdded(replace(e.added, secret=True)) if isinstance(e, FigureAdded) else e
            for e in events
        ]
    campaign = Campaign.create(None, ruleset, name, events, random.Random(1))
    master = campaign.seats.game_master.id
    for side, temper in zip(sides, Temper, strict=False):
        campaign.bots.assign_side(master, side, temper)
    campaign.submit(master, ruleset.start_fight())
    return campaign, master


def run(campaign):
    for _move in range(3000):
        if not campaign.bots.step():
            return
    raise AssertionError("The bots never stopped.")


def scripted(monkeypatch, campaign, act):
    bot = type("Scripted", (), {"act": staticmethod(act)})
    monkeypatch.setattr(campaign.ruleset, "bot", lambda _temper: bot)


@pytest.mark.parametrize("rules", ["kerr", "alpha"])
def test_bots_play_a_whole_fight_though_the_game_master_has_real_dice(rules):
    campaign, master = skirmish(rules, PARTY, FOES)
    campaign.seating.set_preferences(master, real_dice=True)
    run(campaign)
    assert campaign.world.fight is None
    assert len({figure.side for figure in campaign.world.standing.values()}) == 1


@pytest.mark.parametrize("rules", ["kerr", "alpha"])
def test_bots_wait_for_people_and_a_suggestion_can_be_played(rules):
    campaign, master = skirmish(rules, FOES)
    run(campaign)
    while asked := campaign.asked(master):
        options = asked[0].prompt.options
        campaign.answer(master, asked[0].id, options[0].key if options else None)
        run(campaign)
    due = campaign.waiting_for(master)
    assert {campaign.world.figures[figure].side for figure in due} == {PARTY}
    campaign.submit(master, campaign.bots.suggestion(master, due[0]))
    assert due[0] not in campaign.ruleset.to_act(campaign.world)


def test_a_bot_knows_only_its_own_side(monkeypatch):
    campaign, _master = skirmish("alpha", FOES, secret=True)
    views = []
    scripted(monkeypatch, campaign, lambda view, figure: views.append(view) or Declare(figure))
    assert campaign.bots.step()
    assert {(f.side, f.veiled) for f in views[0].figures.values()} == {(PARTY, True), (FOES, False)}


def test_an_undo_takes_back_one_move_and_pauses_the_bots():
    campaign, master = skirmish("alpha", PARTY, FOES)
    campaign.bots.step()
    before = campaign.world
    campaign.bots.step()
    campaign.undo(master)
    assert not campaign.bots.step()
    assert campaign.world == before
    campaign.bots.set_pace(master)
    assert campaign.bots.step()


def test_a_decision_is_dropped_if_the_figure_was_taken_back_meanwhile():
    campaign, master = skirmish("alpha", FOES)
    turn = campaign.bots.next_turn()
    campaign.bots.assign_side(master, FOES, None)
    assert not campaign.bots.play(turn, turn.decide())


def test_a_refused_move_pauses_the_bots_and_only_the_game_master_reads_why(monkeypatch):
    campaign, master = skirmish("alpha", FOES)
    scripted(monkeypatch, campaign, lambda _view, figure: Pass(figure))
    assert not campaign.bots.step()
    assert campaign.bots.assignments.paused
    assert "Hedge mage was refused" in ENGLISH(campaign.bots.pause_reason(master))
    assert "Heckenmagier wurde abgelehnt" in GERMAN(campaign.bots.pause_reason(master))
    assert campaign.bots.pause_reason(campaign.seating.join().id) is None


def test_a_fight_that_cannot_end_pauses_the_bots(monkeypatch):
    def idle(view, figure):
        return Declare(figure) if view.fight.phase is Phase.DECLARE else Move(figure)

    campaign, master = skirmish("alpha", PARTY, FOES)
    scripted(monkeypatch, campaign, idle)
    run(campaign)
    assert campaign.world.fight.turn == 21
    assert "getting nowhere" in ENGLISH(campaign.bots.pause_reason(master))


def test_a_bot_does_not_end_a_phase_in_which_a_person_has_a_move(monkeypatch):
    campaign, master = skirmish("kerr")
    own, *others = campaign.ruleset.to_act(campaign.world)
    for figure in others:
        campaign.bots.assign_figure(master, figure, Temper.BOLD)
    scripted(monkeypatch, campaign, lambda _view, _figure: NextTurn())
    assert not campaign.bots.step()
    assert not campaign.bots.assignments.paused
    assert campaign.bots.passing == set(others)
    assert campaign.waiting_for(master) == [own]


def test_a_sides_bot_leaves_a_player_their_figure_unless_it_is_handed_over(table):
    campaign = table.campaign
    campaign.bots.assign_side(table.master, PARTY, Temper.BOLD)
    assert campaign.bots.temper_of(table.alrik) is None
    campaign.bots.assign_figure(table.master, table.alrik, Temper.CAREFUL)
    assert campaign.bots.temper_of(table.alrik) is Temper.CAREFUL
    assert not campaign.viewer(table.player).figures
    with pytest.raises(Refusal, match="Only the game master"):
        campaign.bots.assign_figure(table.player, table.alrik, None)


def test_bots_survive_a_restart_and_an_export(table, tmp_path):
    table.campaign.bots.assign_side(table.master, FOES, Temper.CAREFUL)
    table.campaign.bots.set_pace(table.master, Tempo.SLOW, paused=True)
    table.campaign.bots.set_morale(table.master, FOES, Morale.HIGH)
    table.campaign.bots.set_fearless(table.master, table.alrik, True)
    crew = table.campaign.bots.assignments
    table.restart()
    assert table.campaign.bots.assignments == crew
    write_archive(table.campaign.store.path, tmp_path / "packed.zip")
    copy = read_archive(tmp_path / "packed.zip", tmp_path / "other")
    library = Library(copy.parent)
    assert library.campaigns[copy.stem].bots.assignments == crew
    library.close()


def test_a_move_waits_for_the_pace():
    campaign, _master = skirmish("kerr", PARTY, FOES)
    pacer, start = Pacer(), campaign.history.head.id
    for now, moves in ((0.0, 0), (1.0, 0), (1.3, 1)):
        asyncio.run(pacer.tick(campaign, now))
        assert campaign.history.head.id == start + moves


def wounded_foes(rules, morale):
    """The party is yet to lose anything, and each enemy has lost at least half."""
    campaign, master = skirmish(rules, PARTY, FOES)
    foes = [figure for figure in campaign.world.on_map if figure.side == FOES]
    for figure in foes:
        campaign.submit(master, SetHealth(figure.id, figure.max_health // 2))
    campaign.bots.set_morale(master, FOES, morale)
    return campaign, master, [figure.id for figure in foes]


def gave_up(campaign):
    return {f.id for f in campaign.world.figures.values() if f.surrendered or f.at is None}


@pytest.mark.parametrize("rules", ["kerr", "alpha"])
def test_all_but_the_fearless_give_up_by_their_sides_morale(rules):
    campaign, master, (fearless, *others) = wounded_foes(rules, Morale.MEDIUM)
    campaign.bots.set_fearless(master, fearless, True)
    run(campaign)
    assert campaign.world.fight is None
    assert gave_up(campaign)
    assert gave_up(campaign) <= set(others)


@pytest.mark.parametrize("rules", ["kerr", "alpha"])
def test_morale_can_be_turned_off_again(rules):
    campaign, master, _foes = wounded_foes(rules, Morale.LOW)
    turn = campaign.bots.next_turn()
    campaign.bots.set_morale(master, FOES, Morale.OFF)
    assert not campaign.bots.play(turn, turn.decide())
    run(campaign)
    assert (campaign.world.fight, gave_up(campaign)) == (None, set())


def test_a_suggestion_follows_the_morale_and_an_undo_brings_the_figure_back():
    campaign, master, foes = wounded_foes("kerr", Morale.LOW)
    while not (due := set(foes).intersection(campaign.ruleset.to_act(campaign.world))):
        assert campaign.bots.step()
    figure, before = min(due), campaign.world
    campaign.submit(master, campaign.bots.suggestion(master, figure))
    assert gave_up(campaign) == {figure}
    campaign.undo(master)
    assert campaign.world == before
    assert campaign.bots.assignments.morale == {FOES: Morale.LOW}
