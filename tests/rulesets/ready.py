"""A ready adventure as a new campaign has it, for checking its fights, ways and notes."""

import re
from itertools import count

from tischrunde.campaign.adventures.importing import Beginning
from tischrunde.campaign.adventures.ready import ready_adventures
from tischrunde.engine import PARTY, Aim, Attitude, Runner, evolve, settle
from tischrunde.i18n import Language
from tischrunde.i18n.language import _catalogue_paths, _read_catalogue
from tischrunde.lab.fights.encounter import encounter
from tischrunde.lab.fights.simulation import simulate
from tischrunde.registry import ruleset_named
from tischrunde.tabletop.adventures.file.places import read_place
from tischrunde.tabletop.figures.roster import FigureRemoved
from tischrunde.tabletop.game_master.sides import AttitudeSet
from tischrunde.tabletop.map.scenes import ShowScene


class ReadyAdventure:
    def __init__(self, rules, name):
        self.ruleset = ruleset_named(rules)
        package = ready_adventures(self.ruleset)[name]
        self.world = Beginning.of(package, self.ruleset.load_tables(), Language("en")).world
        self.scenes = dict(zip(package.file.scene_keys, self.world.scenes.values(), strict=True))
        self.characters = {f.name.en: f for f in self.world.figures.values() if f.side == PARTY}

    def figure(self, name):
        return next(figure for figure in self.world.figures.values() if figure.name.en == name)

    def fight(self, scene, at, foe, party, fights, seed=1):
        """The lab's result for these characters, by torchlight at a place, against a foe's side."""
        world = AttitudeSet(self.figure(foe).side, Attitude.HOSTILE).apply(self.world)
        for name, figure in self.characters.items():
            world = world.with_figure(evolve(figure, lit="torch", lights={"torch": 30}))
            if name not in party:
                world = FigureRemoved(figure.id).apply(world)
        scenario = encounter(self.ruleset, world, self.scenes[scene].id, read_place(at))
        return simulate(scenario, fights, seed, jobs=1)

    def walk(self, scene, character):
        """The character alone at a scene's entrance."""
        world = self.world.with_figure(character)
        for other in self.characters.values():
            if other.id != character.id:
                world = FigureRemoved(other.id).apply(world)
        return Walk(self.ruleset, world, character.id).do(ShowScene(self.scenes[scene].id))

    def labels(self):
        """The bold words in the notes' quoted paragraphs, as pairs of English and German."""
        return {
            pair
            for note in self.world.notes.values()
            for pair in zip(_bold_in_quotes(note.en), _bold_in_quotes(note.de), strict=True)
        }

    def is_on_screen(self, english, german):
        """Whether the table has a message that reads like this in both languages."""
        return any(
            _fits(message, english) and _fits(translation, german)
            for path in _catalogue_paths("de", self.ruleset.id)
            for (_context, message), translation in _read_catalogue(path).items()
            if re.sub(r"\{\w+\}|\W", "", message)  # Bare placeholders would fit anything.
        )


class Walk:
    def __init__(self, ruleset, world, figure):
        self._ruleset, self._runner, self._figure = ruleset, Runner(world), figure
        self._ids = map("walk-{}".format, count())

    def do(self, command):
        self._runner.start(next(self._ids), command)
        settle(self._runner, self._ruleset.due, lambda _request: None, self._ids)
        return self

    def step_to(self, place):
        """Takes the proposal for a tap there, and again if it was to open a door."""
        at, runner = read_place(place), self._runner
        for _tap in range(3):
            self.do(self._ruleset.offers(runner.world, self._figure, Aim(at))[0].command)
            if runner.world.figures[self._figure].at == at:
                return runner.world
        raise AssertionError(f"No way leads to {place}.")


def _bold_in_quotes(text):
    quoted = (line for line in text.splitlines() if line.startswith(">"))
    return re.findall(r"\*\*(.+?)\*\*", "\n".join(quoted))


def _fits(message, label):
    fixed = re.split(r"\{\w+\}", " ".join(message.split()))
    return re.fullmatch(r"\w+".join(map(re.escape, fixed)), label)
