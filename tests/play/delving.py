"""Two players explore a random dungeon from their own seats, while the game master meddles."""

import random
from collections import Counter
from contextlib import suppress
from itertools import product

import shapely

from tests.play.objects import KEY
from tischrunde.board import Door, Fog
from tischrunde.board.doorways import with_gap
from tischrunde.board.plans import dug_out
from tischrunde.board.walls import Walls
from tischrunde.campaign import Campaign
from tischrunde.engine import FOES, PARTY, Aim, Pile, Scene, Thing, evolve
from tischrunde.engine.bots import Temper
from tischrunde.engine.objects import Container, Exit, Lamp, Pin, Trap
from tischrunde.hexes import Hex, Point, Segment, centre
from tischrunde.i18n import ENGLISH, Name, Refusal
from tischrunde.registry import ruleset_named
from tischrunde.rulebook.tables.changes import Change
from tischrunde.tabletop.exploring.searching import hidden_near
from tischrunde.tabletop.figures.roster import FigureAdded
from tischrunde.tabletop.map.fog import MAX_SIGHT
from tischrunde.tabletop.objects.offers import game_master_offers
from tischrunde.tabletop.setup import ScenePrepared, SceneShown, opening_events

XS, YS = (0.3, 7.3, 14.3, 21.3), (0.4, 5.6, 10.8)
"""The walls of three by two rooms, which only thin walls part."""
WEIGHTS = {
    "tap_hex": 10,
    "tap_object": 10,
    "tap_creature": 6,
    "press_button": 5,
    "meddle": 5,
    "decide": 6,
    "fight": 4,
    "pass_time": 1,
    "hide": 1,
    "take_back": 2,
    "undo": 1,
    "copy": 1,
    "build": 1,
    "change_rules": 1,
}
"""Each is a method of `Delving`."""


def named(words):
    return Name(words, words)


def _rooms(rng):
    board = dug_out(23, 14, [shapely.box(XS[0], YS[0], XS[-1], YS[-1])])
    inner = [Segment(Point(x, YS[0]), Point(x, YS[-1])) for x in XS[1:-1]]
    inner.append(Segment(Point(XS[0], YS[1]), Point(XS[-1], YS[1])))
    board = evolve(board, walls=Walls((*board.walls.segments, *inner)))
    spans = [Segment(Point(x, y + 2), Point(x, y + 3.5)) for x, y in product(XS[1:-1], YS[:-1])]
    spans += [Segment(Point(x + 3, YS[1]), Point(x + 4, YS[1])) for x in XS[:-1]]
    states = [
        {},
        {},
        {"open": True},
        {"open": True},
        {"locked": True, "key": KEY},
        {"secret": True},
    ]
    for number, span in enumerate(spans):
        state = rng.choice([*states, {"see_through": True}])
        board = with_gap(board, span)
        door = Door(id=f"door{number}", span=span, strength=2, **state)
        board = evolve(board, doors=(*board.doors, door))
    return board


def _founding_events(ruleset, rng):
    tables, board = ruleset.load_tables(), _rooms(rng)
    floor = [h for h in board.hexes if not board.terrain(h).blocks_sight]
    first_room = [h for h in floor if centre(h).x < XS[1] and centre(h).y < YS[1]]
    loot = Pile({"torch": 1}, (Thing(id="key", name=KEY),))
    makers = (
        *[lambda **place: Trap(damage="1d2", hidden=rng.random() < 0.7, **place)] * 5,
        *[lambda **place: Container(contents=loot, locked=rng.random() < 0.3, **place)] * 3,
        *[lambda **place: Lamp(radius=2, lit=rng.random() < 0.7, **place)] * 4,
        *[lambda **place: Exit(scene=rng.choice(["halls", "yard"]), **place)] * 2,
        lambda **place: Pin(number=1, **place),
    )
    fixtures = [make(id=f"thing{n}", at=rng.choice(floor)) for n, make in enumerate(makers)]
    scene = Scene(
        id="halls",
        name=named("Halls"),
        board=board,
        fog=Fog.over(board),
        sight=MAX_SIGHT,
        dark=rng.random() < 0.7,
        entrance=Hex.at(3, 3),
        fixtures={fixture.id: fixture for fixture in fixtures},
    )
    yard = evolve(scene, id="yard", board=evolve(board, doors=()))
    yard = evolve(yard, fixtures={"back": Exit(id="back", at=Hex.at(4, 3), scene="halls")})
    events = [*opening_events(tables), *map(ScenePrepared, (scene, yard)), SceneShown("halls")]
    figures = [e.added for e in ruleset.skirmish(tables)[1] if isinstance(e, FigureAdded)]
    for side, ground in ((PARTY, first_room), (FOES, [h for h in floor if h not in first_room])):
        for figure, at in zip(
            (f for f in figures if f.side == side), rng.sample(ground, 6), strict=False
        ):
            light = rng.choice(
                [{}, {"darkvision": True}, {"lit": "torch", "lights": {"torch": 30}}]
            )
            secrets = {"unaware": True, "secret": rng.random() < 0.3} if side == FOES else {}
            events.append(FigureAdded(evolve(figure, scene="halls", at=at, **light, **secrets)))
    return events


class Delving:
    def __init__(self, rules, seed):
        self.rng, self.played, ruleset = random.Random(seed), Counter(), ruleset_named(rules)
        events = _founding_events(ruleset, self.rng)
        self.campaign = campaign = Campaign.create(None, ruleset, named("Delve"), events, self.rng)
        self.master, self.players = campaign.seats.game_master.id, {}
        for figure in campaign.seating.free_characters(self.master)[:2]:
            self.players[figure] = campaign.seating.join().id
            campaign.seating.claim(self.players[figure], figure)
        for figure in campaign.world.figures.keys() - self.players.keys():
            campaign.bots.assign_figure(self.master, figure, Temper.BOLD)
        self.send("set-darkness", "yard", True)

    @property
    def world(self):
        return self.campaign.world

    def step(self):
        """Gives what was tried. A player's offer that is refused fails the test."""
        campaign = self.campaign
        if asked := campaign.asked(self.master):
            option = None if asked[0].dice else self.rng.choice(asked[0].prompt.options).key
            campaign.answer(self.master, asked[0].id, option)
            return "answer"
        campaign.bots.set_pace(self.master)
        if campaign.bots.step():
            return "bots"
        assert not (why := campaign.bots.pause_reason(self.master)), ENGLISH(why)
        (deed,) = self.rng.choices(list(WEIGHTS), WEIGHTS.values())
        with suppress(Refusal):
            getattr(self, deed)()
        return deed

    def send(self, kind, *values, **more):
        command = self.campaign.history.codec.commands[kind](*values, **more)
        self.campaign.submit(self.master, command)
        self.played[kind] += 1

    def pick(self, among):
        if not (among := list(among)):
            raise Refusal("nobody", "There is nothing to choose from.")
        return self.rng.choice(among)

    # The players

    def _play(self, aim_in):
        due = [key for key in self.campaign.ruleset.to_act(self.world) if key in self.players]
        seat = self.players[figure := self.pick(due or self.players)]
        view = self.campaign.view(seat)
        offers = self.campaign.ruleset.offers(view, figure, aim_in(view))
        possible = [o for o in offers if o.refusal is None and o.command.kind != "interrupt"]
        command = self.pick(possible[: self.rng.choice([1, 1, 4])]).command
        try:
            self.campaign.submit(seat, command)
        except Refusal as refusal:
            raise AssertionError(f"The refusal of {command} tells of a secret.") from refusal
        self.played[command.kind] += 1

    def tap_hex(self):
        self._play(lambda view: Aim(self.pick(sorted(view.scene.fog.clear))))

    def tap_object(self):
        self._play(lambda view: Aim(object=self.pick(view.scene.objects)))

    def tap_creature(self):
        def aim_in(view):
            return Aim(self.pick([f for f in view.on_map if f.side != PARTY] or view.on_map).at)

        self._play(aim_in)

    def press_button(self):
        self._play(lambda _view: Aim())

    def take_back(self):
        seat = self.pick(self.players.values())
        if move := self.campaign.corrections.last_move(seat):
            self.campaign.corrections.take_back(seat, move.id)
            self.played["take back"] += 1

    # The game master

    def meddle(self):
        key = self.pick(self.world.scene.objects)
        if self.rng.random() < 0.1:
            return self.send("remove-object", key)
        command = self.pick(game_master_offers(self.world, key)).command
        return self.campaign.submit(self.master, command)

    def decide(self):
        incident = self.pick(self.world.incidents)
        if incident.kind == "search":
            self.send("settle-search", incident.figure, tuple(hidden_near(self.world, incident)))
        else:
            ways = {"trap": ("spring-trap", "let-pass"), "exit": ("take-exit", "deny-exit")}
            self.send(self.pick(ways[incident.kind]), incident.figure, incident.object)

    def fight(self):
        if self.world.fight is None:
            self.send("start-fight")
        else:
            self.send("end-fight" if self.rng.random() < 0.1 else "end-moves")

    def pass_time(self):
        self.send("pass-time", 10)

    def hide(self):
        figure = self.pick(self.world.on_map)
        self.send("set-hidden", figure.id, not figure.hidden)

    def undo(self):
        self.campaign.undo(self.master)

    def copy(self):
        self.send("copy-scene", "halls", fresh=True)

    def build(self):
        x, y = centre(self.pick(self.world.on_map).hex)
        ends = (Point(x + self.rng.uniform(-3, 3), y + self.rng.uniform(-3, 3)) for _ in range(2))
        self.send(self.pick(("draw-wall", "erase-walls")), self.world.shown, tuple(ends))

    def change_rules(self):
        key = self.pick(("torch_radius", "darkness_penalty"))
        old = getattr(self.world.tables.rulings, key)
        self.send("change-rules", (Change(f"rulings.{key}", old, self.rng.randint(1, 5)),))
