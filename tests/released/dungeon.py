"""The part of a frozen campaign that chance would take too long to reach: a dungeon."""

from contextlib import suppress

from tests.campaign.adventures.sample import bring_in, sample
from tests.play.exploring import NEEDS, explore
from tests.play.objects import handle_an_object
from tests.play.random_play import RandomPlayer
from tests.released.long_game import cut_history, kinds_in
from tests.tabletop.map_files.drawn import two_rooms
from tischrunde.board.shapes import Form, Shape
from tischrunde.engine import Aim
from tischrunde.engine.objects import Container
from tischrunde.engine.scene import Look
from tischrunde.hexes import Hex, Point
from tischrunde.i18n import Name, Refusal
from tischrunde.tabletop.map_files.reading import read_map
from tischrunde.tabletop.objects.handling import Direction, Handling

TRIES = 200


class Visit(RandomPlayer):
    def __init__(self, campaign, rng):
        super().__init__(campaign, rng)
        self.commands = campaign.history.codec.commands
        self.hero, self.friend, *_ = (figure.id for figure in campaign.world.party_with())

    def play(self):
        """Build a dungeon, use every kind of object in it, and go back."""
        first = self.campaign.world.shown
        bring_in(self.campaign, sample(self.campaign.ruleset.id))
        crypt = read_map(two_rooms(1, [(3, 0, "Halle")])).dungeon
        self.send("import-map", Name("Gruft", "Crypt"), crypt)
        self.send("show-scene", self.build())
        self.ride()
        self.force_a_chest()
        self.meet_creatures()
        self.use_objects()
        self.send("show-scene", first)

    def send(self, kind, *values, **named):
        self.campaign.submit(self.seat, self.commands[kind](*values, **named))
        self.answer()

    def answer(self):
        while self.campaign.asked(self.seat):
            self.step()

    def heal(self):
        for figure in self.campaign.world.party_with():
            if figure.health < figure.max_health:
                self.send("set-health", figure.id, figure.max_health)

    def build(self):
        self.send("prepare-scene", Name("Keller", "Cellar"), size=(16, 12), dungeon=Look.CAVE)
        cellar, wall = list(self.campaign.world.scenes)[-1], (Point(13, 1), Point(13, 4))
        self.send("dig", cellar, Shape(Form.RECTANGLE, (Point(0, 0), Point(15, 9))))
        self.send("fill-in", cellar, Shape(Form.RECTANGLE, (Point(12, 8), Point(15, 9))))
        self.send("draw-wall", cellar, wall)
        self.send("erase-walls", cellar, wall)
        self.send("set-look", cellar, Look.MASONRY)
        self.send("set-entrance", cellar, Hex.at(2, 4))
        for dark in (False, True):
            self.send("set-darkness", cellar, dark)
        return cellar

    def ride(self):
        self.send("add-creatures", "horse", side="party")
        horse = list(self.campaign.world.figures)[-1]
        for figure, column in ((self.hero, 10), (horse, 11)):
            self.send("place", figure, Hex.at(column, 7))
        self.send("mount", self.hero, horse)
        self.send("dismount", self.hero)
        self.send("remove-figure", horse)

    def force_a_chest(self):
        """It is locked. A mage and then a fighter damage it."""
        world, at = self.campaign.world, Hex.at(6, 4)
        self.send("set-object", world.shown, Container(at=at, locked=True, strength=500))
        chest = list(self.campaign.world.scene.fixtures)[-1]
        self.send("add-contents", "torch", object=chest)
        if "cast-at-object" in self.commands:
            mage = next(figure for figure in world.party_with() if figure.school)
            self.send("place", mage.id, Hex.at(7, 4))
            while not self.campaign.world.figures[mage.id].charges:
                self.send("gather", mage.id)
                self.heal()
            self.send("cast-at-object", mage.id, chest, "energy_ball")
            self.heal()
        self.send("place", self.hero, Hex.at(5, 4))
        for kind in ("open", "break-open"):
            self.send(kind, self.hero, chest)
        self.send("remove-object", chest)

    def meet_creatures(self):
        """One stops a walk, which leaves a follower behind, and the brush uncovers the other."""
        world, ahead, aside = self.campaign.world, Hex.at(9, 5), Hex.at(14, 1)
        for at in (ahead, aside):
            self.send("add-creatures", next(iter(world.tables.creatures)), secret=True)
            self.send("place", list(self.campaign.world.figures)[-1], at)
        self.send("paint-fog", world.shown, (aside,), covered=False)
        self.send("follow", self.friend, self.hero)
        self.send("draw-wall", world.shown, (Point(4.2, -1), Point(4.2, 11)))
        walk = self.campaign.ruleset.offers(self.campaign.world, self.hero, Aim(Hex.at(10, 4)))
        self.campaign.submit(self.seat, walk[0].command)
        self.send("search", self.hero)
        self.send("settle-search", self.hero)
        self.send("come-to-blows", tuple(self.campaign.world.figures)[-2:])
        self.send("end-fight")
        self.send("set-darkvision", self.hero, True)

    def use_objects(self):
        for kind, command in self.commands.items():
            if kind != "take-exit" and (kind in NEEDS or issubclass(command, Handling | Direction)):
                self.try_until(command, f"command {kind}")
        self.try_until(self.commands["spring-trap"], "event trap-avoided")
        self.try_until(self.commands["settle-search"], "event trap-found")
        self.try_until(self.commands["take-exit"], "command take-exit")

    def try_until(self, command, wanted):
        """Failed tries are taken out of the history, so that the room does not fill up."""
        campaign, kept = self.campaign, self.campaign.history.head.id
        for _ in range(TRIES):
            if wanted in kinds_in(campaign.history.backwards()):
                return
            cut_history(campaign, kept)
            if command.kind in NEEDS:
                with suppress(Refusal):
                    explore(campaign, self.rng, command.kind)
            else:
                handle_an_object(self, command)
            self.answer()
        raise SystemExit(f"The dungeon never brought about the {wanted}.")
