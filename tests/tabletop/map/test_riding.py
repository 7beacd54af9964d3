"""Rider and mount are one figure on the map until something parts them, under either rules."""

import random
from functools import partial
from types import SimpleNamespace

import pytest

from tests.rulesets.complete import COMPLETE_RULE_SETS
from tischrunde.campaign import Campaign
from tischrunde.engine import FOES, PARTY, Aim, Attitude
from tischrunde.engine.bots import Temper
from tischrunde.i18n import ENGLISH, Joined, Name, Refusal
from tischrunde.lab.fights.fight import play_fight
from tischrunde.lab.fights.scenario import scenario_from
from tischrunde.registry import ruleset_named
from tischrunde.tabletop.combat.targets import opponents
from tischrunde.tabletop.figures.absence import ComeBack, SitOut
from tischrunde.tabletop.figures.roster import RemoveFigure, SetHealth
from tischrunde.tabletop.game_master.overrides import SetHidden, SetSecret
from tischrunde.tabletop.game_master.sides import ChangeSide
from tischrunde.tabletop.map.fog import SetFog
from tischrunde.tabletop.map.placement import Place, free_hex_near
from tischrunde.tabletop.map.riding import SetMount
from tischrunde.tabletop.map.scenes import (
    CopyScene,
    DeleteScene,
    PrepareScene,
    SetEntrance,
    ShowScene,
)
from tischrunde.tabletop.map.sending import SendFigures
from tischrunde.web.talk.riding import saddle_tools


class Stable:
    """The ready skirmish, in which a player's character has a horse beside it."""

    def __init__(self, rules):
        self.ruleset = ruleset = ruleset_named(rules)
        opening = ruleset.skirmish(ruleset.load_tables())
        campaign = self.campaign = Campaign.create(None, ruleset, *opening, random.Random(1))
        self.master, self.player = campaign.seats.game_master.id, campaign.seating.join().id
        self.rider, self.friend, *_ = campaign.seating.free_characters(self.player)
        campaign.seating.claim(self.player, self.rider)
        self.foe = next(f.id for f in self.world.figures.values() if f.side == FOES)
        self.horse, self.home = self.add("horse", PARTY), self.world.shown

    @property
    def world(self):
        return self.campaign.world

    def __getitem__(self, key):
        return self.world.figures[key]

    def command(self, kind, *values, **named):
        return self.campaign.history.codec.commands[kind](*values, **named)

    def do(self, *commands, seat=None):
        for command in commands:
            self.campaign.submit(seat or self.master, command)

    def refused(self, command, seat=None):
        with pytest.raises(Refusal) as refusal:
            self.do(command, seat=seat)
        return refusal.value.code

    def add(self, creature, side, **options):
        self.do(self.command("add-creatures", creature, 1, side, **options))
        return list(self.world.figures)[-1]

    def scene(self, size=(8, 6)):
        self.do(PrepareScene(Name("Hof", "Yard"), size=size))
        return list(self.world.scenes)[-1]

    def offers(self, at=None):
        return self.ruleset.offers(self.campaign.view(self.player), self.rider, Aim(at))

    def log(self, seat):
        entries = self.campaign.chronicle(seat)
        return [ENGLISH(Joined((line.title,))) for entry in entries for line in entry.lines]

    def rides(self):
        rider, horse = self[self.rider], self[self.horse]
        together = (rider.scene, rider.at) == (horse.scene, horse.at)
        return self.world.mounts == {self.rider: self.horse} and together


@pytest.fixture(params=COMPLETE_RULE_SETS)
def stable(request):
    return Stable(request.param)


@pytest.fixture
def riding(stable):
    stable.do(SetMount(stable.rider, stable.horse))
    return stable


def test_a_tap_on_the_horse_proposes_walking_there_and_mounting(stable):
    stable.do(Place(stable.horse, at := free_hex_near(stable.world, stable[stable.foe].at)))
    proposal = stable.offers(at)[0]
    assert (ENGLISH(proposal.label), proposal.refusal) == ("Mount", None)
    stable.do(proposal.command, seat=stable.player)
    assert stable.rides()
    assert stable.world.standing[at].id == stable.rider
    assert stable[stable.horse] not in stable.world.on_map
    assert stable.log(stable.player)[0].endswith("mounts Horse")


def test_on_dismounting_the_horse_steps_aside(riding):
    at = riding[riding.rider].at
    (dismount,) = (offer for offer in riding.offers() if ENGLISH(offer.label) == "Dismount")
    riding.do(dismount.command, seat=riding.player)
    assert not riding.world.mounts
    assert riding[riding.rider].at == at != riding[riding.horse].at
    assert riding[riding.horse] in riding.world.standing.values()
    assert riding.refused(dismount.command, riding.player) == "not-riding"


def test_one_mounts_and_dismounts_in_a_scene_without_a_map(stable):
    stable.do(ShowScene(stable.scene(size=None)))
    campaign, send = stable.campaign, partial(stable.do, seat=stable.player)
    page = SimpleNamespace(ruleset=stable.ruleset, seat=campaign.seats[stable.player], send=send)
    for label in ("Mount", "Dismount"):
        page.view = campaign.view(stable.player)
        (tool,) = saddle_tools(page, page.view.figures[stable.horse])
        assert ENGLISH(tool.label) == label
        tool.open(page)
        assert stable.rides() == (label == "Mount")


def test_who_cannot_be_ridden(stable):
    rider, wolf = stable.rider, stable.add("wolf", PARTY)
    for mount in (rider, stable.friend, stable.foe, wolf):
        assert stable.refused(SetMount(rider, mount)) == "no-mount"
    away = stable.add("horse", PARTY, scene=stable.scene())
    assert stable.refused(SetMount(rider, away, overrule=True)) == "mount-away"
    stable.do(SetMount(rider, wolf, overrule=True))
    assert stable.refused(SetMount(rider, stable.horse)) == "riding"
    assert stable.refused(SetMount(stable.friend, wolf, overrule=True)) == "ridden"


def test_a_player_cannot_mount_from_afar(stable):
    stable.do(Place(stable.horse, free_hex_near(stable.world, stable[stable.foe].at)))
    far = stable.command("mount", stable.rider, stable.horse)
    assert stable.refused(far, stable.player) == "mount-away"


def test_a_ridden_mount_has_no_turn_and_is_no_target(riding):
    with pytest.raises(Refusal, match="Horse is carrying"):
        opponents(riding.world, riding.foe, riding.horse)
    riding.do(riding.ruleset.start_fight())
    waited_for = set()
    while riding.world.fight.turn < 3:
        waited_for.update(riding.ruleset.to_act(riding.world))
        assert riding.ruleset.offers(riding.world, riding.horse, Aim()) == []
        riding.do(riding.command("end-moves"))
    assert riding.rider in waited_for
    assert riding.horse not in waited_for


def test_the_mount_comes_along_through_scenes_and_back(riding):
    yard, inn = riding.scene(), riding.scene(size=None)
    riding.do(SetEntrance(yard, riding.world.scenes[yard].board.hexes[9]))
    for scene in (yard, inn, riding.home, yard):
        riding.do(ShowScene(scene))
        assert riding.rides()
        assert riding[riding.horse].scene == scene
    riding.do(PrepareScene(Name("Hof", "Yard"), scene=yard))
    riding.do(PrepareScene(Name("Hof", "Yard"), size=(8, 6), scene=yard))
    assert riding.rides()
    assert not [line for line in riding.log(riding.master) if "no room" in line]


def test_a_party_that_left_on_foot_returns_mounted(stable):
    stable.do(ShowScene(stable.scene()), SetMount(stable.rider, stable.horse))
    stable.do(ShowScene(stable.home))
    assert stable.rides()


def test_the_mount_comes_along_when_its_rider_is_placed_sent_or_sits_out(riding):
    rider, yard = riding.rider, riding.scene()
    for command in (
        Place(rider, free_hex_near(riding.world, riding[riding.foe].at)),
        SitOut(rider),
        ComeBack(rider),
        SendFigures((rider,), yard),
        SendFigures((rider, riding.horse), riding.home),
        SendFigures((riding.horse, rider), yard),
    ):
        riding.do(command)
        assert riding.rides(), command


@pytest.mark.parametrize(
    "parting",
    [
        lambda it: Place(it.horse, free_hex_near(it.world, it[it.foe].at)),
        lambda it: SendFigures((it.horse,), it.scene()),
        lambda it: SitOut(it.horse),
        lambda it: SetHidden(it.horse, hidden=True),
        lambda it: ChangeSide(it.horse, Attitude.NEUTRAL),
        lambda it: RemoveFigure(it.horse),
        lambda it: SetHealth(it.horse, 0),
    ],
)
def test_what_befalls_the_mount_alone_leaves_its_rider_on_the_hex(riding, parting):
    at = riding[riding.rider].at
    riding.do(parting(riding))
    assert not riding.world.mounts
    assert riding.world.standing[at].id == riding.rider
    riding.campaign.undo(riding.master)
    assert riding.rides()


@pytest.mark.parametrize("fate", [RemoveFigure, lambda rider: SetHealth(rider, 0)])
def test_a_mount_that_loses_its_rider_stands_where_it_was(riding, fate):
    at = riding[riding.rider].at
    riding.do(fate(riding.rider))
    assert not riding.world.mounts
    assert riding.world.standing[at].id == riding.horse


def test_a_rider_who_changes_sides_takes_the_mount_along(riding):
    riding.do(ChangeSide(riding.rider))
    assert riding.rides()
    assert riding[riding.horse].side == FOES


def test_a_hidden_or_fogged_rider_hides_its_mount(stable):
    steed = stable.add("horse", FOES)
    stable.do(SetMount(stable.foe, steed))
    assert stable.campaign.view(stable.player).mounts == {stable.foe: steed}
    for hiding in (SetHidden(stable.foe, hidden=True), SetFog(stable.home, on=True)):
        stable.do(hiding)
        view = stable.campaign.view(stable.player)
        assert stable.world.mounts == {stable.foe: steed}
        assert (view.mounts, view.figures.keys() & {stable.foe, steed}) == ({}, set())
        stable.campaign.undo(stable.master)


def test_a_secret_mount_keeps_its_speed_to_itself(stable):
    steed = stable.add("horse", FOES)

    def summary():
        return ENGLISH(stable.ruleset.card(stable.campaign.view(stable.player), stable.foe).summary)

    on_foot = summary()
    stable.do(SetMount(stable.foe, steed))
    assert summary() != on_foot
    stable.do(SetSecret(steed, secret=True))
    assert summary() == on_foot


def test_riders_are_prepared_without_a_line_copied_and_deleted(stable):
    yard = stable.scene()
    bandit, steed = (stable.add(kind, FOES, scene=yard) for kind in ("bandit", "horse"))
    before = stable.log(stable.master)
    stable.do(SetMount(bandit, steed), CopyScene(yard))
    assert stable.log(stable.master) == before
    assert [stable[mount].breed for mount in stable.world.mounts.values()] == ["horse", "horse"]
    stable.do(DeleteScene(yard))
    ((twin, its_horse),) = stable.world.mounts.items()
    assert stable[twin].scene == stable[its_horse].scene == list(stable.world.scenes)[-1]


def test_a_ride_survives_a_restart(riding):
    with riding.campaign.store.transaction():
        riding.campaign.history.write_snapshot(riding.campaign.history.head.id, riding.world)
    assert Campaign(riding.campaign.store).world == riding.world


def test_bots_in_the_lab_ride_faster_than_they_walk(stable):
    def first_move():
        scenario, moves = scenario_from(stable.ruleset, stable.world), []
        bots = {side: stable.ruleset.bot(Temper.PLAIN) for side in scenario.tempers}

        def watch(_steps, world):
            moves.append(len(world.figures[stable.rider].trail))

        outcome = play_fight(stable.ruleset, scenario.world, bots, random.Random(1), watch)
        assert outcome.finished
        return next(filter(None, moves))

    stable.do(ShowScene(field := stable.scene(size=(60, 6))))
    stable.add("bandit", FOES, scene=field)
    on_foot = first_move()
    stable.do(SetMount(stable.rider, stable.horse))
    assert first_move() > on_foot


def test_riders_stay_in_the_saddle_on_a_journey_and_on_a_battlefield(riding):
    riding.do(riding.command("travel", 60, scene=riding.scene(size=None)))
    riding.add("bandit", FOES)
    for kind in ("come-to-blows", "end-fight", "clear-battlefield"):
        riding.do(riding.command(kind))
        assert riding.rides(), kind
        assert (riding[riding.horse].at is None) == (kind == "clear-battlefield")
