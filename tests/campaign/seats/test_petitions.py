import random
from dataclasses import replace

import pytest

from tests.play.any_command import CommandMaker
from tests.play.random_play import RandomPlayer
from tests.play.settings import random_campaign
from tests.rulesets.complete import COMPLETE_RULE_SETS
from tischrunde.campaign import Campaign
from tischrunde.campaign.seats.drafts import Drafts
from tischrunde.campaign.seats.petitions import PETITION
from tischrunde.engine import Aim, Viewer, Waivable
from tischrunde.hexes import Hex, step
from tischrunde.i18n import ENGLISH, GERMAN, Name, Refusal
from tischrunde.registry import ruleset_named
from tischrunde.rulesets.kerr.rules.combat.actions import Run
from tischrunde.tabletop.figures.roster import RemoveFigure
from tischrunde.tabletop.inventory.transfers import Loot
from tischrunde.tabletop.map.scenes import PrepareScene
from tischrunde.tabletop.map.sending import SendFigures


def buying(table, item="heavy_plate"):
    return table.campaign.history.codec.commands["buy"](table.alrik, item)


def ask(table, command=None):
    return table.campaign.petitions.ask(table.player, command or buying(table), "")


def waiting(table):
    return list(table.campaign.petitions.waiting(table.master))


def answers(table):
    taken = table.campaign.petitions.take_answers(table.player)
    return [(answer.wish.en, answer.outcome) for answer in taken]


WISH = "Alrik wants to buy: Heavy plate armour"


@pytest.mark.parametrize(("allowed", "outcome"), [(True, "allowed"), (False, "declined")])
def test_a_petition_and_its_answer_outlast_restarts(table, allowed, outcome):
    ask(table)
    table.restart()
    (petition,) = waiting(table)
    assert (ENGLISH(petition.wish), petition.refusal.code) == (WISH, "too-poor")
    table.campaign.petitions.settle(table.master, petition, allowed=allowed)
    table.restart()
    assert ("heavy_plate" in table.figure("Alrik").items) == allowed
    assert (waiting(table), answers(table), answers(table)) == ([], [(WISH, outcome)], [])


def test_a_seats_newer_petition_replaces_the_older_and_is_answered_once(table):
    petitions = table.campaign.petitions
    ask(table, replace(buying(table), count=2))
    (old,) = waiting(table)
    ask(table)
    petitions.settle(table.master, old, allowed=True)
    (new,) = waiting(table)
    petitions.settle(table.master, new, allowed=True)
    petitions.settle(table.master, new, allowed=True)
    assert table.figure("Alrik").items["heavy_plate"] == 1
    assert (answers(table), waiting(table)) == ([(WISH, "allowed")], [])


def _unknown_after_an_upgrade(table):
    drafts = Drafts(table.campaign.store, table.player)
    drafts.put(PETITION, replace(drafts.get(PETITION), command={"kind": "haggle"}))


@pytest.mark.parametrize(
    "happens",
    [
        lambda table: table.start_fight(),
        lambda table: table.campaign.submit(table.master, RemoveFigure(table.alrik)),
        lambda table: table.campaign.seating.release(table.player, table.alrik),
        _unknown_after_an_upgrade,
    ],
)
def test_a_petition_lapses_when_the_game_moves_on_and_the_player_is_told(table, happens):
    ask(table)
    assert not table.campaign.petitions.has_answers(table.player)
    happens(table)
    assert table.campaign.petitions.has_answers(table.player)
    assert (waiting(table), answers(table)) == ([], [(WISH, "lapsed")])


def test_the_petition_of_a_withdrawn_seat_is_not_heard(table):
    ask(table)
    table.campaign.seating.withdraw(table.master, table.player)
    assert waiting(table) == []


def test_what_no_word_can_allow_is_refused_and_the_player_is_told(table):
    ask(table, Loot(table.alrik, table.figure("Ghoul 1").id))
    with pytest.raises(Refusal, match="nothing to take"):
        table.campaign.petitions.settle(table.master, waiting(table)[0], allowed=True)
    assert answers(table) == [("Alrik wants to search Ghoul 1", "lapsed")]


def test_only_the_player_asks_and_only_the_game_master_hears(table):
    petitions, other = table.campaign.petitions, table.campaign.seating.join().id
    with pytest.raises(Refusal, match="do not play"):
        petitions.ask(other, buying(table), "")
    ask(table)
    with pytest.raises(Refusal, match="Only the game master"):
        list(petitions.waiting(table.player))
    with pytest.raises(Refusal, match="Only the game master"):
        petitions.settle(table.player, waiting(table)[0], allowed=True)


def test_a_move_is_told_with_its_way(table):
    world, alrik = table.campaign.world, table.figure("Alrik")
    other = next(f for f in world.on_map if f.creature)
    world = world.replace(
        figures={alrik.id: alrik, other.id: replace(other, at=Hex(alrik.at.q + 3, alrik.at.r))}
    )
    path = (first := step(alrik.at, 0), step(first, 0))
    assert ENGLISH(Run(alrik.id, path=path).petition_text(world)) == (
        f"Alrik walks 2 hexes. The way: 2 hexes to the right, ending beside {other.name.en}"
    )


@pytest.mark.parametrize("rules", COMPLETE_RULE_SETS)
def test_a_move_that_is_too_long_is_asked_for_and_allowed(rules):
    ruleset, rng = ruleset_named(rules), random.Random(1)
    campaign = Campaign.create(None, ruleset, *ruleset.skirmish(ruleset.load_tables()), rng)
    master, seat, game = (
        campaign.seats.game_master.id,
        campaign.seating.join().id,
        RandomPlayer(campaign, rng),
    )
    campaign.submit(master, ruleset.start_fight())
    while not (
        movers := [f for f in ruleset.to_act(campaign.world) if ruleset.reach(campaign.world, f)]
    ):
        game.step()
    campaign.seating.hand_over(master, mover := movers[0], seat)
    view = campaign.view(seat)
    aims = (Aim(Hex.at(column, 1)) for column in range(view.board.width))
    offers = (offer for aim in aims for offer in ruleset.offers(view, mover, aim)[:1])
    far = next(o for o in offers if isinstance(o.refusal, Waivable) and o.refusal.code == "too-far")
    campaign.petitions.ask(seat, far.command, view.moment)
    (petition,) = campaign.petitions.waiting(master)
    steps = f"{len(far.path)} hexes"
    assert ENGLISH(petition.wish).startswith(f"{petition.name.en} runs {steps}. The way: {steps} ")
    campaign.petitions.settle(master, petition, allowed=True)
    assert campaign.world.figures[mover].at == far.path[-1]
    assert [answer.outcome for answer in campaign.petitions.take_answers(seat)] == ["allowed"]


@pytest.mark.parametrize("rules", COMPLETE_RULE_SETS)
def test_whatever_a_player_can_ask_for_has_words(rules):
    described = set()
    for seed in range(3):
        rng = random.Random(seed)
        player = RandomPlayer(campaign := random_campaign(rules, rng), rng)
        kinds = campaign.history.codec.commands.values()
        for turn in range(12):
            maker = CommandMaker(campaign.world, rng)
            for kind in [k for k in kinds if k.sender not in ("game master", "rules")] * 6:
                command = replace(maker.make(kind), overrule=False)
                view = campaign.world.seen_by(Viewer(figures=frozenset([command.actor])))
                if command.actor in view.figures and isinstance(command.refusal(view), Waivable):
                    for world in (view, campaign.world):
                        words = command.petition_text(world)
                        assert not ENGLISH(words).endswith(f": {command.kind}")
                        assert GERMAN(view.figures[command.actor]) in GERMAN(words)
                    described.add(command.kind)
            if campaign.world.fight or campaign.asked(player.seat):
                player.step()
            elif turn == 2:
                campaign.submit(player.seat, campaign.ruleset.start_fight())
    assert len(described) >= 4


def test_nonsense_that_names_another_scene_is_refused_and_not_asked_for(table):
    campaign, ylva = table.campaign, table.figure("Ylva").id
    campaign.seating.claim(table.player, ylva)
    campaign.submit(table.master, PrepareScene(Name("Weg", "Road")))
    campaign.submit(table.master, SendFigures((ylva,), list(campaign.world.scenes)[-1]))
    command = campaign.history.codec.commands["pick-up"](table.alrik, item=ylva)
    assert type(command.refusal(campaign.view(table.player))) is Refusal
    with pytest.raises(Refusal):
        ask(table, command)
