"""A crypt full of secrets looks to a player just like its twin that has none."""

import random
from contextlib import closing

import pytest

from tests.play.secrecy import dungeon
from tests.play.secrecy.received import holds, received
from tests.play.secrecy.test_twin_games import all_that_is_shown
from tests.play.settings import ALL_RULE_SETS
from tests.rulesets.complete import COMPLETE_RULE_SETS
from tischrunde.campaign import Campaign, Library
from tischrunde.campaign.library import SUFFIX
from tischrunde.engine import Aim, evolve
from tischrunde.hexes import Hex, neighbours
from tischrunde.i18n import Refusal
from tischrunde.registry import ruleset_named
from tischrunde.tabletop.map.fog import SetFog
from tischrunde.tabletop.map.placement import Place

complete = pytest.mark.parametrize("rules", COMPLETE_RULE_SETS)
ROUND = (dungeon.BY_THE_SECRET_DOOR, Hex.at(2, 1), dungeon.BY_THE_DOOR, dungeon.HERO)


class Crypt:
    def __init__(self, rules, *, secrets=True, path=None):
        ruleset = ruleset_named(rules)
        events = dungeon.founding_events(ruleset, secrets=secrets)
        name = dungeon.named("Crypt")
        self.campaign = campaign = Campaign.create(path, ruleset, name, events, random.Random(1))
        self.master, self.player = campaign.seats.game_master.id, campaign.seating.join().id
        campaign.seating.claim(self.player, "A")
        self.place(dungeon.HERO)

    @property
    def view(self):
        return self.campaign.view(self.player)

    def place(self, at):
        self.campaign.submit(self.master, Place("A", at))

    def move_to(self, at):
        return self.campaign.ruleset.offers(self.view, "A", Aim(at))[0].command


@pytest.mark.parametrize("rules", ALL_RULE_SETS)
def test_the_twins_look_the_same_from_everywhere_in_the_hall(rules):
    twins = Crypt(rules), Crypt(rules, secrets=False)
    for at in ROUND:
        for crypt in twins:
            crypt.place(at)
        one, other = (all_that_is_shown(crypt.campaign, crypt.player) for crypt in twins)
        assert one[0].scene == other[0].scene
        assert one == other
    assert twins[0].view.scene.objects.keys() == {"chest", "door", "stairs"}


@complete
def test_the_twins_refuse_the_same_steps_in_the_same_words(rules):
    refusals = []
    for crypt in Crypt(rules), Crypt(rules, secrets=False):
        move = crypt.move_to(neighbours(dungeon.HERO)[0])
        crypt.place(dungeon.BY_THE_SECRET_DOOR)
        for beyond in neighbours(dungeon.BY_THE_SECRET_DOOR)[1:3]:
            with pytest.raises(Refusal) as refused:
                crypt.campaign.submit(crypt.player, evolve(move, path=(beyond,)))
            refusals.append(str(refused.value))
    assert refusals[:2] == refusals[2:]


@complete
def test_without_fog_the_walls_show_but_no_secret_object(rules):
    crypt = Crypt(rules)
    crypt.campaign.submit(crypt.master, SetFog("crypt", on=False))
    scene = crypt.view.scene
    assert scene.objects.keys() == {"chest", "door", "stairs", "Xyzzy-lamp", "Xyzzy-chest"}
    assert scene.board.barred == crypt.campaign.world.board.barred
    assert not scene.objects["chest"].contents
    assert scene.objects["door"].key is None
    assert scene.objects["stairs"].scene is None


@complete
def test_no_word_of_a_secret_reaches_a_player_or_the_television(rules, tmp_path):
    crypt = Crypt(rules, path=tmp_path / f"crypt{SUFFIX}")
    for at in ROUND:
        crypt.place(at)
    television, before = crypt.campaign.seating.screen(crypt.master).id, crypt.view
    crypt.campaign.store.close()
    with closing(Library(tmp_path)) as library:
        campaign = library.campaigns["crypt"]
        assert campaign.view(crypt.player) == before, "A restart changes nothing."
        found = {}
        for seat, taps in ((crypt.master, 0), (crypt.player, 1), (television, 1)):
            text = "\n".join(received(library, campaign, seat, taps).values())
            found[seat] = [word for word in dungeon.WORDS if holds(text, word)]
    assert found == {crypt.master: list(dungeon.WORDS), crypt.player: [], television: []}
