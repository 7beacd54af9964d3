"""Doors, locks and lamps, under both rule sets."""

from dataclasses import replace

import pytest

from tests.tabletop.objects.vault import KEY, AlphaVault, KerrVault, in_both
from tischrunde.board import Door
from tischrunde.engine import Aim, Runner, Thing
from tischrunde.engine.objects import Lamp
from tischrunde.hexes import Point, Segment, centre
from tischrunde.i18n import ENGLISH, GERMAN, Name
from tischrunde.tabletop.map.fog import SetFog
from tischrunde.tabletop.objects.directing import WorkObject
from tischrunde.tabletop.objects.headings import heading, state_text
from tischrunde.tabletop.objects.offers import game_master_offers
from tischrunde.tabletop.objects.reach import reaches

LOCKED = {"locked": True, "key": KEY.name}


@in_both
def test_the_proposal_for_a_door_walks_there_and_opens_it(vault):
    room = vault("A . . 1+2 .")
    label, offer = next(iter(room.tap_object().items()))
    assert label == "Walk there and open" and offer.path[-1] == room.marks["1"]
    room.do(offer.command)
    assert room.object().open and room["A"].at == room.marks["1"]
    assert room.read_by_player() == "A opens the door"
    assert room.read_by_player(GERMAN) == "A öffnet die Tür"
    assert not room.play("Shut").object().open


@in_both
def test_a_door_is_out_of_reach_from_afar(vault):
    room = vault("A . .+.")
    assert room.refused(vault.commands.Open("A", "door1")) == "beyond-reach"
    assert room.refused(vault.commands.Open("A", "nothing")) == "no-such-object"


@in_both
def test_a_walk_that_is_stopped_opens_nothing(vault):
    room = vault("A . b .+.", b={"hidden": True})
    room.play("Walk there and open")
    assert not room["b"].hidden and not room.object().open


@in_both
def test_a_lock_shows_only_once_it_is_tried(vault):
    armed = {"things": (KEY,)}
    room, twin = vault("A+.", door=LOCKED, A=armed), vault("A+.", door={"strength": 3}, A=armed)
    assert room.view.scene == twin.view.scene
    assert list(room.tap_object()) == list(twin.tap_object())
    room.play("Open")
    assert not room.object().open
    assert room.read_by_player() == "A tries the door | Locked"
    seen = room.view.scene.objects["door1"]
    assert ENGLISH(state_text(seen, game_master=False)) == "locked · Rusty key fits"
    assert room.play("Unlock and open").object().open
    assert room.play("Lock").object().locked and not room.object().open


@in_both
def test_without_the_key_its_name_stays_secret(vault):
    room = vault("A+.", door=LOCKED).play("Open")
    offers = room.tap_object()
    assert offers["Open"].refusal.code == "no-key" and not offers["Break open"].minor
    assert room.view.scene.objects["door1"].key is None


@pytest.mark.parametrize("typed", ["rusty  KEY", "ROSTIGER schlüssel"])
def test_a_key_fits_in_either_language_and_any_letter_case(typed):
    things = (Thing(id="typed", name=Name(typed, typed)),)
    room = KerrVault("A+.", door=LOCKED, A={"things": things}).play("Open")
    assert room.play("Unlock and open").object().open


@in_both
def test_a_lock_that_the_game_master_turns_has_to_be_tried_again(vault):
    room = vault("A+.").play("Open").play("Shut")
    before = room.view.scene.objects["door1"], room.read_by_player()
    room.do(WorkObject("door1", "lock"))
    assert room.object().locked and room.transcript().endswith("Door is locked")
    assert (room.view.scene.objects["door1"], room.read_by_player()) == before


def test_the_game_master_is_offered_what_suits_the_door():
    room = KerrVault("A+.", door=LOCKED | {"secret": True})

    def labels():
        return [ENGLISH(offer.label) for offer in game_master_offers(room.world, "door1")]

    assert labels() == ["Reveal the secret door", "Open", "Unlock"]
    assert not room.view.scene.objects and not room.tap_object().keys() & {"Open", "Break open"}
    room.do(WorkObject("door1", "reveal"), WorkObject("door1", "open"))
    assert labels() == ["Shut", "Lock"]
    assert room.read_by_player() == "Door comes to light\nDoor opens"
    assert room.refused(WorkObject("door1", "light")) == "unsuited-object"


@in_both
def test_a_tap_behind_a_shut_door_proposes_that_door(vault):
    room = vault("A . .+. .+1")
    offer = room.offers(room.view, "A", Aim(room.marks["1"]))[0]
    assert offer.command == vault.commands.Open("A", "door1", path=room.line("A", 2))
    assert ENGLISH(offer.detail) == "In the way: Door"
    walled = vault("A . .|1 .+.")
    assert walled.tap("A", "1")[0].refusal.code == "no-way"


@in_both
def test_a_tap_on_an_open_door_first_means_walking_there(vault):
    room = vault("A . .+1", door={"open": True})
    walk, shut, *_others = room.offers(room.view, "A", Aim(room.marks["1"], object="door1"))
    assert (ENGLISH(walk.label), ENGLISH(shut.label)) == ("Walk there", "Walk there and shut")


@in_both
def test_a_lamp_is_put_out_and_lit(vault):
    room = vault("A . . 1")
    room.put(lamp := Lamp(id="lamp", at=room.marks["1"]))
    assert ENGLISH(heading(room.view, lamp, room["A"])) == "Lamp, 3 hexes away"
    assert room.play("Walk there and put out", "lamp").object("lamp") == replace(lamp, lit=False)
    assert room.play("Light", "lamp").object("lamp") == lamp


def test_in_kerr_a_door_takes_the_turn_and_allows_half_the_ma():
    room = KerrVault("b B . A . . . . .+.", start=True)
    room.play("Walk there and open")
    assert room.object().open and room.refused(room.commands.Shut("A", "door1")) == "has-acted"
    far = KerrVault("b B . A . . . . . .+.", start=True)
    run, opening, *_others = far.offers(far.view, "A", Aim(object="door1"))
    assert ENGLISH(run.label) == "Run" and len(run.path) == 6
    assert opening.refusal.code == "too-far"


def test_in_kerr_contact_allows_no_step_to_a_door():
    assert KerrVault("b A+.", start=True).tap_object()["Open"].refusal is None
    held = KerrVault("b A .+.", start=True).tap_object()["Walk there and open"]
    assert held.refusal.code == "in-contact"


@pytest.mark.parametrize(("drawing", "phase"), [("b . . B A+.", "move"), ("b A+.", "melee")])
def test_in_alpha_a_door_takes_the_action(drawing, phase):
    room = AlphaVault(drawing, start=True).until(phase, "A")
    room.play("Open")
    assert room.object().open and "A" in room.fight.spent


@in_both
def test_a_friend_at_the_door_makes_room(vault):
    room = vault("A . 1 B+.").play("Walk there and open")
    assert room.object().open and room["A"].at == room.marks["1"]


def test_in_a_fight_nobody_reaches_past_a_friend():
    room = KerrVault("b . . . . A B+.", start=True)
    assert not reaches(room.world, room["A"], room.object())


@in_both
def test_with_a_stranger_in_the_doorway_the_proposal_goes_as_near_as_it_can(vault):
    room = vault("A . 1 b+.")
    run, opening, *_others = room.offers(room.view, "A", Aim(object="door1"))
    assert run.path[-1] == room.marks["1"] and opening.refusal.code == "beyond-reach"


@in_both
def test_who_is_down_opens_nothing(vault):
    assert vault("A+.", A={"health": 0}).refused(vault.commands.Open("A", "door1")) == "out"


@in_both
def test_a_rider_opens_a_door_and_the_mount_does_not(vault):
    room = vault("A . .+. B")
    room.runner = Runner(room.world.replace(mounts={"A": "B"}).with_figure(room["A"]))
    assert room.play("Walk there and open").object().open and room["B"].at == room["A"].at
    assert room.refused(vault.commands.Shut("B", "door1"))


@in_both
def test_players_read_nothing_of_a_creature_that_uses_a_secret_door_out_of_sight(vault):
    room = vault("A . .|. b+.", door={"secret": True})
    room.do(SetFog("arena", on=True, sight=5))
    room.do(vault.commands.Open("b", "door1"), vault.commands.Shut("b", "door1"))
    assert room.object().secret and "b shuts the door" in room.transcript()
    assert "door" not in room.read_by_player()


@in_both
def test_a_secret_door_that_opens_in_view_stays_known(vault):
    room = vault("A .+b", door={"secret": True})
    room.do(vault.commands.Open("b", "door1"), vault.commands.Shut("b", "door1"))
    assert "door1" in room.view.scene.objects


@in_both
def test_a_figure_steps_squarely_before_the_door(vault):
    room = vault("A . . .\n . 1 2 .\n. . . .")
    before, beyond = centre(room.marks["1"]), centre(room.marks["2"])
    x = (before.x + beyond.x) / 2
    span = Segment(Point(x, before.y - 0.8), Point(x, before.y + 0.8))
    room.put(Door(id="door1", span=span)).play("Walk there and open")
    assert room["A"].at == room.marks["1"]


@in_both
def test_who_stands_at_a_door_is_offered_to_open_it_without_a_tap(vault):
    room = vault("B A+.")
    first, *_others = room.offers(room.view, "A", Aim())
    assert ENGLISH(first.label) == "Open: Door" and room.do(first.command).object().open
    secret = vault("B A+.", door={"secret": True})
    assert not any("Open" in ENGLISH(o.label) for o in secret.offers(secret.world, "A", Aim()))


@in_both
def test_between_fights_a_tap_on_a_stranger_or_into_the_dark_walks_as_near_as_it_can(vault):
    room = vault("A . 1 b")
    walk, *_others = room.offers(room.view, "A", Aim(room.marks["b"]))
    assert (ENGLISH(walk.title), walk.path[-1]) == ("A walks 2 hexes", room.marks["1"])
    room = vault("A . 1 . 2").do(SetFog("arena", True, sight=2))
    walk, *_others = room.offers(room.view, "A", Aim(room.marks["2"]))
    assert not walk.refusal and walk.path[-1] == room.marks["1"]
