"""The story so far, under either rules."""

import asyncio
import random
from datetime import timedelta
from decimal import Decimal

import pytest
from markdown_it import MarkdownIt

from tests.rulesets.complete import COMPLETE_RULE_SETS
from tischrunde.board import Terrain
from tischrunde.campaign import Campaign
from tischrunde.campaign.recap import marks
from tischrunde.campaign.recap.markdown import as_markdown
from tischrunde.engine import FOES, PARTY, Attitude, Step, evolve
from tischrunde.hexes import Hex
from tischrunde.i18n import ENGLISH, GERMAN, Name
from tischrunde.registry import ruleset_named
from tischrunde.tabletop.combat.leaving import Fled, Surrendered
from tischrunde.tabletop.figures.roster import FigureAdded, SetHealth
from tischrunde.tabletop.free_rolls import RollDice
from tischrunde.tabletop.game_master.overrides import SetHidden
from tischrunde.tabletop.game_master.sides import ChangeSide
from tischrunde.tabletop.inventory.merchants import AddStock, SetStall
from tischrunde.tabletop.inventory.transfers import Grant
from tischrunde.tabletop.map.placement import Place
from tischrunde.tabletop.map.scenes import Paint, PrepareScene, ShowScene
from tischrunde.tabletop.map.sending import SendFigures
from tischrunde.tabletop.setup import opening_events


def both(text):
    return Name(text, text)


class Group:
    """Ann and Bo, each with a player, in an inn without a map."""

    def __init__(self, rules):
        self.ruleset = ruleset = ruleset_named(rules)
        tables = ruleset.load_tables()
        added = (e.added for e in ruleset.skirmish(tables)[1] if isinstance(e, FigureAdded))
        model = evolve(next(f for f in added if f.side == PARTY), scene=None, at=None)
        heroes = [FigureAdded(evolve(model, id=name, name=both(name))) for name in ("Ann", "Bo")]
        events = [*opening_events(tables), *heroes]
        self.campaign = Campaign.create(None, ruleset, both("Saga"), events, random.Random(1))
        self.journal, seating = self.campaign.journal, self.campaign.seating
        self.master = self.campaign.seats.game_master.id
        self.ann, self.bo = seating.join().id, seating.join().id
        seating.claim(self.ann, "Ann")
        seating.claim(self.bo, "Bo")
        self.do(ShowScene(inn := self.prepare("Inn", "A fire burns.")))
        self.inn = inn

    def do(self, *commands):
        for command in commands:
            self.campaign.submit(self.master, command)
            while asked := self.campaign.asked(self.master):
                options = asked[0].prompt.options
                self.campaign.answer(self.master, asked[0].id, options[0].key if options else None)

    def send(self, kind, *values, **named):
        self.do(self.campaign.history.codec.commands[kind](*values, **named))

    def prepare(self, name, text=None, **options):
        self.do(PrepareScene(both(name), text and both(text), **options))
        return list(self.campaign.world.scenes)[-1]

    def add(self, creature, count=1, **options):
        self.send("add-creatures", creature, count, FOES, **options)
        return list(self.campaign.world.figures)[-count:]

    def begin_fight(self, wolves=3):
        self.do(ShowScene(self.prepare("Road", size=(30, 8))))
        pack = self.add("wolf", wolves)
        self.do(self.ruleset.start_fight())
        return pack

    def wait_until(self, turn):
        while self.campaign.world.fight.turn < turn:
            self.send("end-moves")

    def force(self, *events):
        """Saves events that a test would otherwise need many moves for."""

        def begin(action):
            for event in events:
                self.campaign.writer.runner.apply(event)
            return [Step(action, events, open=False)]

        self.campaign.writer.commit(None, begin)

    def text(self, seat=None, say=ENGLISH, evening=None, shared=False):
        story = self.campaign.recap.story(seat or self.ann, evening, shared=shared)
        return as_markdown(story, say).replace("\u00a0", " ")

    def told(self, *seat, **options):
        """The paragraphs below the title."""
        return self.text(*seat, **options).strip().split("\n\n")[2:]

    def after(self, turns):
        return ENGLISH(self.ruleset.fight_duration(turns))


@pytest.fixture(params=COMPLETE_RULE_SETS)
def group(request):
    return Group(request.param)


def test_scenes_speech_and_finds_are_told_in_order_and_without_dice(group):
    group.journal.say(group.master, "It is raining.")
    group.journal.say(group.ann, "Two beers!")
    (bandit,) = group.add("bandit")
    group.journal.say(group.master, "Pay first.", bandit)
    group.do(RollDice("1d6", "Ann"), Grant("Bo", money=Decimal(5)), Grant("Ann", "torch", 2))
    group.journal.hand_out(group.master, "A letter", "Come at midnight.\nAlone.")
    group.do(ShowScene(group.prepare("Road", "Mud.")))
    assert group.told() == [
        "## Inn",
        "*A fire burns.*",
        "It is raining.",
        "**Ann:** “Two beers!”",
        "**Bandit:** “Pay first.”",
        "Bo receives: 5 Ss. Ann receives: 2 × Torch.",
        "> **A letter**  \n> Come at midnight.  \n> Alone.",
        "## Road",
        "*Mud.*",
    ]
    assert "**Ann:** „Two beers!“" in group.told(say=GERMAN)


def test_a_scene_that_is_renamed_during_the_stay_has_its_new_name(group):
    group.do(PrepareScene(both("The Swan"), both("A fire burns."), scene=group.inn))
    group.do(ShowScene(group.prepare("Road")))
    assert group.told() == ["## The Swan", "*A fire burns.*", "## Road"]


def test_a_ridden_mount_is_not_among_the_fighters(group):
    group.send("add-creatures", "horse", side=PARTY)
    group.send("set-mount", "Ann", list(group.campaign.world.figures)[-1])
    group.begin_fight()
    assert "Ann and Bo fight 3 × Wolf." in group.text()


def test_a_scene_keeps_its_first_text_and_an_idle_return_has_no_heading(group):
    road = group.prepare("Road")
    group.do(ShowScene(road), PrepareScene(both("Inn"), both("Ashes."), scene=group.inn))
    group.do(ShowScene(group.inn), ShowScene(road), ShowScene(group.inn))
    group.journal.say(group.ann, "Oh.")
    assert group.told() == ["## Inn", "*A fire burns.*", "## Road", "## Inn", "**Ann:** “Oh.”"]


def test_a_fight_is_one_line(group):
    first, second, third = group.begin_fight()
    group.wait_until(3)
    line = "**Fight:** Ann and Bo fight 3 × Wolf."
    assert group.told()[-1] == f"{line} The fight is still undecided {group.after(3)}."
    group.do(SetHealth("Bo", 0), SetHealth(first, 0))
    group.force(Fled(second), Surrendered(third))
    assert group.told()[-1] == (
        f"{line} The party wins {group.after(3)}. Bo and Wolf 1 go down. Wolf 3 gives up. "
        "Wolf 2 takes flight."
    )
    assert "Ann und Bo kämpfen gegen 3 × Wolf. Die Gruppe siegt nach 3" in group.text(say=GERMAN)


def test_a_fight_that_is_lost_or_broken_off(group):
    group.begin_fight(wolves=1)
    group.send("end-fight")
    group.do(group.ruleset.start_fight(), SetHealth("Ann", 0), SetHealth("Bo", 0))
    opening, after = "**Fight:** Ann and Bo fight Wolf.", group.after(1)
    assert group.told()[-2:] == [
        f"{opening} The fight ends {after} without a winner.",
        f"{opening} The party is beaten {after}. Ann and Bo go down.",
    ]


def test_a_fight_names_neither_bystanders_nor_the_hidden_until_they_show(group):
    _first, second = group.begin_fight(wolves=2)
    (bandit,) = group.add("bandit", hidden=True)
    group.send("add-people", "Miller", attitude=Attitude.NEUTRAL)
    assert "Ann and Bo fight 2 × Wolf." in group.text()
    assert "fight 2 × Wolf and Bandit." in group.text(group.master)
    group.do(SetHidden(bandit, hidden=False), SetHidden(second, hidden=True), SetHealth(second, 0))
    assert "fight 2 × Wolf and Bandit." in group.text()
    assert "goes down" not in group.text()


def test_the_blows_of_a_brawl_are_one_line(group):
    (bandit,) = group.add("bandit")
    group.send("brawl", bandit, "Ann")
    group.journal.say(group.ann, "Ouch!")
    group.send("brawl", bandit, "Bo")
    group.do(SetHealth(bandit, 0))
    brawl, cry = group.told()[2:]
    assert brawl.startswith("**Brawl:** Ann and Bo come to blows with Bandit.")
    assert (brawl.endswith("Bandit goes down."), cry) == (True, "**Ann:** “Ouch!”")


def test_a_fall_outside_a_fight_is_told(group):
    group.do(SetHealth("Bo", 0))
    assert group.told()[-1] == "Bo goes down."


def test_whispers_and_handouts_reach_only_their_readers(group):
    group.journal.whisper(group.master, group.ann, "Xyzzy")
    group.journal.hand_out(group.master, "Map", "Plugh", [group.ann])
    group.journal.save_handout(group.master, "Later", "Frotz")
    for seat in (group.ann, group.master):
        assert group.told(seat)[2:] == [
            "**Game master, aside to Ann:** “Xyzzy”",
            "> **Map**  \n> Plugh",
        ]
        assert group.told(seat, shared=True)[2:] == []
    assert group.told(group.bo)[2:] == []


def test_preparation_and_secret_values_are_not_told(group):
    (lurker,) = group.add("bandit", scene=group.prepare("Cellar", "Xyzzy"))
    (stranger,) = group.add("wolf", secret=True)
    group.do(Grant(lurker, "torch"), Grant(stranger, "torch"), SetHealth(lurker, 0))
    group.do(ChangeSide(lurker, Attitude.ALLIED))
    for seat in (group.ann, group.master):
        assert group.told(seat) == ["## Inn", "*A fire burns.*"]


def test_each_half_of_a_split_party_has_its_own_story(group):
    cellar = group.prepare("Cellar", "Xyzzy.", size=(12, 6))
    group.do(SendFigures(("Bo",), cellar, spotlight=True), Grant("Bo", "torch"))
    group.journal.say(group.bo, "Plugh")
    group.journal.say(group.ann, "Frotz")
    (wolf,) = group.add("wolf")
    group.do(group.ruleset.start_fight(), SetHealth(wolf, 0))
    group.do(SendFigures(("Bo",), group.inn))
    words = {"Cellar", "Xyzzy", "Plugh", "Torch", "Wolf", "Frotz"}

    def known(*seat, **options):
        return {word for word in words if word in group.text(*seat, **options)}

    assert known(group.ann) == {"Frotz"}
    assert known(group.bo) == words - {"Frotz"}
    assert known(group.master) == words
    assert known(group.master, shared=True) == set()


def test_what_is_undone_is_not_told_and_comes_back_with_a_redo(group):
    before = group.text()
    group.do(Grant("Ann", "torch"))
    after = group.text()
    group.campaign.undo(group.master)
    assert group.text() == before != after
    group.campaign.redo(group.master)
    assert group.text() == after
    group.campaign.undo(group.master)
    group.do(SetHealth("Bo", 0))
    assert group.told()[2:] == ["Bo goes down."]


def test_an_evening_begins_in_the_scene_where_the_last_one_ended(group):
    group.do(Grant("Ann", "torch"))
    group.campaign.store.save("UPDATE commits SET made = datetime(made, '-7 days')")
    group.do(Grant("Bo", "torch"))
    group.journal.say(group.bo, "Thanks.")
    today, last_week = group.campaign.log.evenings(group.ann)
    opening, thanks = ["## Inn", "*A fire burns.*"], "**Bo:** “Thanks.”"
    assert group.told(evening=last_week) == [*opening, "Ann receives: Torch."]
    assert group.told(evening=today) == [*opening, "Bo receives: Torch.", thanks]
    assert group.told() == [*opening, "Ann receives: Torch. Bo receives: Torch.", thanks]
    assert group.told(evening=today - timedelta(days=1)) == []


def test_nobodys_words_become_markup(group):
    words = "# <b>a</b> *b* [c](http://d) ![e](f)\n> g\n- h\n1. i\n---\n`j`"
    group.do(ShowScene(group.prepare("*k* <i>", words)))
    group.journal.say(group.master, words)
    group.journal.say(group.ann, words)
    group.journal.hand_out(group.master, "**l**", words)
    tokens = MarkdownIt().parse(group.text())
    blocks = [token.tag for token in tokens if token.nesting > 0 and token.tag != "p"]
    assert blocks == ["h1", "h2", "h2", "blockquote"]
    inner = [child for token in tokens for child in token.children or ()]
    assert {child.tag for child in inner} == {"", "br", "em", "strong"}
    assert "".join(child.content for child in inner).count(words.replace("\n", "")) == 4


def test_a_second_look_reads_only_the_new_commits(group, monkeypatch):
    group.begin_fight()
    group.wait_until(3)
    group.text()
    read, read_commit = [], marks.read_commit
    monkeypatch.setattr(marks, "read_commit", lambda *row: read.append(row) or read_commit(*row))
    group.do(Grant("Ann", "torch"))
    assert all("Ann receives: Torch." in group.text(seat) for seat in (group.ann, group.bo))
    assert len(read) == 1


def test_the_table_plays_on_while_a_story_is_read(group, monkeypatch):
    monkeypatch.setattr("tischrunde.campaign.recap.recap.SECONDS_BETWEEN_PAUSES", -1)
    group.do(Grant("Ann", "torch"))

    async def read_during_an_undo():
        reading = asyncio.create_task(group.campaign.recap.story_during_play(group.ann))
        await asyncio.sleep(0)
        assert not reading.done()
        group.campaign.undo(group.master)
        return await reading

    assert "Ann receives: Torch." in as_markdown(asyncio.run(read_during_an_undo()), ENGLISH)
    assert "Torch" not in group.text()


def test_a_fight_is_won_though_an_unaware_enemy_still_stands_in_view(group):
    road = group.prepare("Road", size=(30, 8))
    group.do(ShowScene(road))
    (wolf,) = group.add("wolf")
    group.do(group.ruleset.start_fight())
    (sleeper,) = group.add("bandit", unaware=True, scene=group.inn)
    wall = tuple(at for at in group.campaign.world.board.hexes if at.column == 15)
    group.do(Paint(road, wall, Terrain.WALL), Place(sleeper, Hex.at(20, 1)), SetHealth(wolf, 0))
    assert group.campaign.world.figures[sleeper].unaware
    assert f"The party wins {group.after(1)}. Wolf goes down." in group.text()


def test_deals_journeys_rests_and_deeds_are_told_but_not_the_general_shop(group):
    group.send("add-people", "Pedlar")
    pedlar = list(group.campaign.world.figures)[-1]
    group.do(AddStock(pedlar, typed="5 torches"), SetStall(pedlar, open=True))
    group.send("buy", "Ann", "ration")
    group.send("buy", "Ann", "torch", 2, merchant=pedlar)
    group.send("pass-time", 120, resting=True)
    group.send("travel", 2 * 24 * 60, scene=group.prepare("Road"))
    assert group.told()[2:] == [
        "Ann buys from Pedlar: 2 × Torch. The party rests for 2 h. The journey takes 2 days.",
        "## Road",
    ]
    group.begin_fight()
    while group.campaign.world.fight.side != PARTY:
        group.send("end-moves")
    group.send("do-deed", figure="Ann", words="I kick the lamp over")
    assert group.told()[-1] == "Ann tries something: “I kick the lamp over”."
