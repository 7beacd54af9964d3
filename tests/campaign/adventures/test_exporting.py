"""What goes out as an adventure file comes into another campaign as it was prepared."""

import random
import re
from dataclasses import MISSING, fields, replace
from io import BytesIO
from zipfile import ZipFile, is_zipfile

import pytest

from tests.campaign.adventures.sample import arrival_of, bring_in, exported, sample
from tests.campaign.adventures.test_importing import house_rule, named
from tests.play.random_play import RandomPlayer
from tests.play.settings import random_campaign
from tests.play.test_every_command import try_to_play
from tischrunde.board import Walls
from tischrunde.campaign import Campaign
from tischrunde.campaign.adventures.exporting import Choice, departure
from tischrunde.engine import Scene, evolve
from tischrunde.hexes import Point, Segment
from tischrunde.i18n import Name, Refusal
from tischrunde.registry import ruleset_named
from tischrunde.tabletop.adventures.file.scenes import OBJECT_LISTS
from tischrunde.tabletop.figures.roster import SetHealth
from tischrunde.tabletop.map.scenes import ShowScene
from tischrunde.tabletop.objects.changes import ObjectChanged
from tischrunde.tabletop.setup import ScenePrepared, opening_events

ID = re.compile(r"\b\d+-\d+\.\d+\b")
FROM_PLAY = {
    *("ground", "battlefield", "last_positions", "seen", "unplayed", "treasure_found"),
    *("tried", "found_locked", "resisted"),
}


def empty(rules, *events):
    ruleset = ruleset_named(rules)
    opening = [*opening_events(ruleset.load_tables()), *events]
    return Campaign.create(None, ruleset, Name("Leer", "Empty"), opening)


def contents(campaign):
    """All that an adventure brings. Ids are numbered as they occur, and notes follow theirs."""
    world, numbers = campaign.world, {}
    handouts = campaign.journal.handouts(campaign.seats.game_master.id)
    figures = [
        (
            replace(f, side="", items=sorted(f.items.items())),
            world.sides[f.side],
            world.attitude(f.side),
        )
        for f in world.figures.values()
    ]
    parts = (*world.scenes.values(), *figures, world.stalls, world.mounts, world.random_tables)
    lines = [
        ID.sub(lambda found: f"#{numbers.setdefault(found[0], len(numbers))}", repr(part))
        for part in parts
    ]
    notes = {numbers.get(key, key): note for key, note in world.notes.items()}
    return lines, notes, [(h.title, h.text, h.picture) for h in handouts], world.tables


def text_of(data):
    return (
        ZipFile(BytesIO(data)).read("adventure.toml") if is_zipfile(BytesIO(data)) else data
    ).decode()


def test_a_round_trip_loses_nothing(rules):
    bring_in(first := empty(rules), sample(rules), characters=True)
    bring_in(second := empty(rules), exported(first, characters=True), characters=True)
    assert contents(second) == contents(first)


@pytest.mark.parametrize("kind", [Scene, *OBJECT_LISTS.values()])
def test_the_round_trip_tries_every_field_that_is_prepared(kind):
    """A new field of a scene or an object needs a key in the file, and a value in the sample."""
    scenes = arrival_of(empty("kerr"), sample("kerr")).adventure.scenes
    made = [*scenes, *(each for scene in scenes for each in scene.objects.values())]
    untried = {
        field.name
        for field in fields(kind)
        if all(getattr(one, field.name) == default_of(field) for one in made if type(one) is kind)
    }
    assert untried <= FROM_PLAY | {"kind", "name"}


def default_of(field):
    return field.default if field.default_factory is MISSING else field.default_factory()


def test_darkvision_and_what_is_switched_off_make_the_round_trip(rules):
    data = sample(
        rules,
        *("creatures.Grub = {", "creatures.Grub = { darkvision = true,"),
        *("secret = true\ndarkvision = true", ""),
        *("unaware = true", "darkvision = false"),
        *('role = "scout"', "darkvision = true"),
        *('role = "Xhost"', "secret = false"),
        *("dark = true", "fog = false"),
    )
    bring_in(first := empty(rules), data, characters=True)
    bring_in(second := empty(rules), exported(first, characters=True), characters=True)
    for world in (first.world, second.world):
        assert [f.name.en for f in world.figures.values() if f.darkvision] == ["Xqueen", "Wendel"]
        assert not named(world.figures, "Xodila").secret
        assert named(world.scenes, "Xvault").fog is None


def test_walls_keep_every_digit(rules):
    rng = random.Random(1)
    bring_in(first := empty(rules), sample(rules))

    def point():
        digits = rng.choice([0, 3, 6])
        return Point(round(rng.uniform(-1, 5), digits), round(rng.uniform(-1, 2), digits))

    walls = Walls(tuple(s for _ in range(300) if (s := Segment(point(), point())).length))
    road = named(first.world.scenes, "Xroad")
    walled = empty(rules, ScenePrepared(evolve(road, board=replace(road.map, walls=walls))))
    assert arrival_of(empty(rules), exported(walled)).adventure.scenes[0].map.walls == walls


def test_a_played_scene_goes_out_fresh(village, rules):
    bring_in(village.campaign, sample(rules))
    vault = named(village.world.scenes, "Xvault")
    before = exported(village.campaign, scenes=[vault.id])
    village.do(ShowScene(vault.id), SetHealth(named(village.world.figures, "Xqueen").id, 0))
    opened = evolve(vault.map.doors[0], locked=False, open=True)
    village.campaign.writer.runner.apply(ObjectChanged(vault.id, opened))
    assert village.world.scenes[vault.id].fog != vault.fog
    assert text_of(exported(village.campaign, scenes=[vault.id])) == text_of(before)


def test_only_what_is_chosen_and_needed_goes_out(village, rules):
    campaign = village.campaign
    bring_in(campaign, sample(rules))
    house_rule(village, goods={"Pebble": {"price": 1}}, rulings={"resale_percent": 10})
    campaign.journal.say(village.seats["A"], "Chatter")
    vault = named(village.world.scenes, "Xvault")
    data = exported(campaign, scenes=[vault.id], handouts=[], random_tables=[])
    tokens = (campaign.seating.invitation, *(seat.token for seat in campaign.seats))
    absent = ("Xinn", "Xodila", "Xletter", 'Omens"', "Pebble", "resale", "Runa", "Chatter", *tokens)
    assert [word for word in absent if word in text_of(data)] == []
    assert len(ZipFile(BytesIO(data)).namelist()) == 3, "The text, the map and one portrait."
    arrival = arrival_of(empty(rules), data)
    needed = {"creatures.grub", "goods.moonstone", "traits.xspring"}
    assert {change.path for change in arrival.rules.free} == needed
    (scene,) = arrival.adventure.scenes
    assert [way.scene for way in scene.fixtures.values() if way.kind == "exit"] == [None, scene.id]
    everything = arrival_of(empty(rules), exported(campaign, all_house_rules=True))
    assert everything.tables.rulings.resale_percent == 10


def test_articles_go_out_with_all_house_rules_and_stay_secret(village, rules):
    bring_in(village.campaign, sample(rules))
    house_rule(village, articles={"Grub": {"text": "One\n\n- two", "secret": True}})
    other = empty(rules)
    assert arrival_of(other, exported(village.campaign)).tables.articles == {}
    bring_in(other, exported(village.campaign, all_house_rules=True))
    assert other.world.tables.articles["grub"] == village.world.tables.articles["grub"]
    assert other.view(other.seating.join().id).tables.articles == {}


def test_a_random_table_takes_its_creatures_along(village, rules):
    bring_in(village.campaign, sample(rules))
    data = exported(village.campaign, scenes=["road"], handouts=[])
    assert not is_zipfile(BytesIO(data))
    assert [change.path for change in arrival_of(empty(rules), data).rules.free] == [
        "creatures.grub"
    ]


def test_no_player_takes_one_out(village):
    with pytest.raises(Refusal) as refused:
        departure(
            village.campaign, village.seats["A"], Choice(title=Name("A", "A"), scenes=["road"])
        )
    assert refused.value.code == "forbidden"


@pytest.mark.parametrize("seed", range(3))
def test_whatever_random_play_leaves_goes_out_and_comes_in(rules, seed):
    rng = random.Random(seed)
    player = RandomPlayer(campaign := random_campaign(rules, rng), rng)
    kinds = [kind for kind in campaign.history.codec.commands.values() if kind.sender != "rules"]
    for kind in rng.sample(kinds, 60):
        if campaign.world.figures:
            try_to_play(player, kind)
    bring_in(other := empty(rules), exported(campaign, characters=True), characters=True)
    assert len(other.world.scenes) == len(campaign.world.scenes)


def test_a_creature_brings_its_traits_and_all_that_they_need(village, rules):
    bring_in(village.campaign, sample(rules))
    hurts = [{"kind": "damage", "dice": "1d4"}]
    only = {"from": "behind", "material": "Wax"}
    effects = [{"kind": "condition", "condition": "Numb"}, {"kind": "condition", "text": "Sticky"}]
    house_rule(
        village,
        materials={"Wax": {}, "Unused": {}},
        creatures={"Grub": {"traits": ["Sting"]}},
        traits={
            "Sting": {"when": "hitting", "only": only, "effects": effects, "secret": True},
            "Venom": {"when": "turn", "effects": hurts},
            "Unused": {"when": "turn", "effects": hurts},
        },
        conditions={"Numb": {"traits": ["Venom"], "turns": 2}, "Sticky": {}, "Unused": {}},
        manoeuvres={"Spit": {"trait": "Venom", "success": hurts}, "Unused": {"success": hurts}},
    )
    bring_in(other := empty(rules), exported(village.campaign))
    ours, theirs = village.world.tables, other.world.tables
    for table in ("materials", "traits", "conditions", "manoeuvres"):
        needed = {key: row for key, row in getattr(ours, table).items() if key != "unused"}
        assert getattr(theirs, table) == needed
    assert theirs.creatures["grub"].traits == ("sting",)
