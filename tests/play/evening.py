"""A random evening: play mixed with all that a game master does to a campaign meanwhile.

Every secret holds a marker word of its own. Beside the product, and without asking it, the evening
keeps account of who has been given which figure and who may know which word.
"""

import itertools
import random
import re
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import replace

from tests.campaign.adventures.sample import bring_in
from tests.play.any_command import CommandMaker
from tests.play.any_rule import change_rules
from tests.play.exploring import NEEDS, explore
from tests.play.objects import furnishing, offers_for_object
from tests.play.random_play import RandomPlayer
from tests.play.settings import random_campaign
from tischrunde.campaign import Library
from tischrunde.campaign.storage.store import SUFFIX
from tischrunde.engine import PARTY, Aim, Attitude, Waivable, evolve
from tischrunde.engine.bots import Temper
from tischrunde.engine.bots.morale import Morale
from tischrunde.i18n import ENGLISH, Name, Refusal
from tischrunde.rulebook.tables.changes import Change
from tischrunde.tabletop.checks.kinds import CheckChoice
from tischrunde.tabletop.figures.review import TurnDown
from tischrunde.tabletop.figures.roster import AddCharacter, Approve, RemoveFigure, WriteStory
from tischrunde.tabletop.free_rolls import RollDice
from tischrunde.tabletop.game_master.house_rules import ChangeRules
from tischrunde.tabletop.game_master.overrides import DictateRoll, SetHidden, SetSecret
from tischrunde.tabletop.game_master.sides import NameSide
from tischrunde.tabletop.map.fog import PaintFog, SetDarkness, SetFog
from tischrunde.tabletop.map.scenes import CopyScene, PrepareScene, ShowScene, Station

MARKER = re.compile(r"Zq\d+x")
KEY = "evening"
ADVENTURE = """
format = 1
title = "?"
sides.brood.name = "?"
tables = [{ name = "?", rows = "1 ?\\n2 ?" }]
[scenes.cave]
name = "?"
note = "?"
size = "8,6"
pins = [{ at = "2,2", text = "?", note = "?" }]
figures = [{ name = "?", role = "?", note = "?", side = "brood", at = "8,6", hidden = true }]
"""
WEIGHTS = {
    "play": 24,
    "play_as_player": 8,
    "correct": 7,
    "take_back": 4,
    "undo": 3,
    "redo": 2,
    "rewind": 1,
    "restart": 1,
    "back_up": 2,
    "restore": 2,
    "build": 3,
    "hand_over": 1,
    "lose_seat": 2,
    "ambush": 3,
    "people": 3,
    "battlefield": 1,
    "hide": 3,
    "ride": 2,
    "rename": 4,
    "rename_side": 1,
    "prepare_scene": 3,
    "show_scene": 2,
    "adventure": 1,
    "split": 3,
    "talk_apart": 3,
    "fog": 2,
    "change_rules": 1,
    "confide": 3,
    "handouts": 3,
    "turn_down": 2,
    "petition": 4,
    "bots": 3,
    "checks": 3,
    "stock": 2,
    "things": 3,
    "objects": 5,
    "curse": 2,
    "take_notes": 3,
    "explore": 4,
    "anything": 5,
}
"""Each is a method of `Evening`."""
TIME_TRAVEL = ("correct", "take_back", "undo", "redo", "rewind", "restore")


class Evening:
    def __init__(self, rules, seed, folder, *, mechanisms=False):
        self._deck = []
        self.rng, self.folder, self.done = random.Random(seed), folder, Counter()
        folder.mkdir()
        file = folder / f"{KEY}{SUFFIX}"
        random_campaign(rules, self.rng, file, mechanisms=mechanisms).store.close()
        self.library = Library(folder, self.rng)
        campaign = self.campaign
        self.master = campaign.seats.game_master.id
        self.players = [campaign.seating.join().id, campaign.seating.join().id]
        self.audience = [*self.players, campaign.seating.screen(self.master).id]
        self.given = {seat: set() for seat in self.audience}
        self.allowed = {seat: set() for seat in self.audience}
        self.witnessed = defaultdict(set)
        self.notices = defaultdict(list)
        self.kept = {}
        self.ids = set(campaign.world.figures)
        self.reused = []
        self._markers = (f"Zq{number}x" for number in itertools.count())
        self.template = next(iter(campaign.world.figures.values()))
        for player, figure in zip(
            self.players, campaign.seating.free_characters(self.master), strict=False
        ):
            campaign.seating.claim(player, figure)
            campaign.seating.set_preferences(player, real_dice=True)
            self.given[player].add(figure)

    @property
    def campaign(self):
        return self.library.campaigns[KEY]

    @property
    def world(self):
        return self.campaign.world

    def step(self):
        """Gives what was tried. Anything but a refusal fails the test."""
        if not self._deck:  # Dealt like cards, so that every evening has even the rarest.
            self._deck = self.rng.sample(
                list(WEIGHTS), sum(WEIGHTS.values()), counts=WEIGHTS.values()
            )
        deed = self._deck.pop()
        before = set(self.world.figures)
        with suppress(Refusal):
            self.done[deed] += getattr(self, deed)() is not False
        if deed not in TIME_TRAVEL:
            self.reused += self.ids & (self.world.figures.keys() - before)
        self.ids |= self.world.figures.keys()
        self._disclose()
        return deed

    # The account

    def holdings(self, seat):
        figures = self.world.figures.values()
        return self.given[seat] | {f.id for f in figures if f.master in self.given[seat]}

    def place_of(self, figure):
        """Those of the party who have not been sent away count as in the spotlight."""
        follows = figure.side == PARTY and figure.scene not in self.world.apart
        return self.world.shown if follows else figure.scene

    def in_plain_sight(self, figure):
        """Whether those in its scene see it."""
        world = self.world
        if figure.hidden or self.place_of(figure) not in (world.shown, *world.apart):
            return False
        scene = world.scenes[figure.scene] if figure.scene and figure.side != PARTY else None
        fogs = (scene.fog, scene.seen and scene.seen.now) if scene and figure.at else ()
        return not any(fog and fog.covers(figure.at) for fog in fogs)

    def witness(self, scene, *shown):
        """Note words for whoever plays a figure in the scene, now or later.

        Those in the spotlight are also for whoever has no figure elsewhere.
        """
        world, figures = self.world, self.world.figures.values()
        present = frozenset(f.id for f in figures if f.scene and self.place_of(f) == scene)
        absent = frozenset(f.id for f in figures if f.scene in world.apart)
        key = present, absent if scene == world.shown else None
        self.witnessed[key].update(MARKER.findall(repr(shown)))

    def _on_view(self, figure):
        seen = [figure.name, figure.natural_attack, self.world.sides[figure.side], figure.role]
        return [
            *seen,
            self.on_show(figure),
            figure.things if figure.side == PARTY or not figure.up else (),
        ]

    def _disclose(self):
        world, figures = self.world, self.world.figures.values()
        for key in (world.shown, *world.apart):
            scene = world.scenes.get(key)
            there = (f for f in figures if self.place_of(f) == key and self.in_plain_sight(f))
            self.witness(
                key, scene and [scene.name, scene.text, scene.laid_out], *map(self._on_view, there)
            )
            self.witness(key, self.in_open_containers(scene) if scene else ())
        for seat in self.audience:
            held = self.holdings(seat)
            shown = [world.sides[PARTY], *([f, self._on_view(f)] for f in figures if f.id in held)]
            self.allowed[seat].update(MARKER.findall(repr([shown, self.open_wares()])))
            for (present, absent), words in self.witnessed.items():
                if held & present or (absent is not None and not held & absent):
                    self.allowed[seat] |= words

    def secret(self, *knowers):
        marker = next(self._markers)
        for seat in knowers:
            self.allowed[seat].add(marker)
        return marker

    def secret_name(self):
        return Name(*[self.secret()] * 2)

    # Playing

    def send(self, command, *values, **named):
        if isinstance(command, str):
            command = self.campaign.history.codec.commands[command](*values, **named)
        self.campaign.submit(self.master, command)
        self._disclose()

    def any_figure(self, wanted=lambda figure: True):
        figures = list(filter(wanted, self.world.figures.values()))
        if not figures:
            raise Refusal("nobody", "Nobody")
        return self.rng.choice(figures)

    def play(self):
        campaign = self.campaign
        if campaign.asked(self.master) or self.world.fight:
            return RandomPlayer(campaign, self.rng).step()
        if len(self.world.sides_standing) < 2:
            self.send("add-creatures", self.rng.choice(list(self.world.tables.creatures)), 2)
        return self.send(campaign.ruleset.start_fight())

    def play_as_player(self, seat=None):
        campaign, seat = self.campaign, seat or self.rng.choice(self.players)
        view, figure = campaign.view(seat), self.any_figure(lambda f: f.id in self.given[seat]).id
        try:
            if asked := campaign.asked(seat):
                dice, options = asked[0].dice, asked[0].prompt.options
                answer = dice.roll(self.rng).shown if dice else self.rng.choice(options).key
                return campaign.answer(seat, asked[0].id, answer)
            offers = [o for o in campaign.ruleset.offers(view, figure, Aim()) if not o.refusal]
            offer = self.rng.choice(offers[:2] or campaign.ruleset.quick_rolls(view, figure))
            return campaign.submit(seat, offer.command, moment=view.moment)
        except Refusal as refusal:
            self.notices[seat].append(ENGLISH(refusal))
            raise

    def bots(self):
        campaign, due = self.campaign, self.campaign.ruleset.to_act(self.world)
        figure = self.any_figure(lambda figure: figure.id in due).id
        campaign.bots.assign_figure(self.master, figure, Temper.BOLD)
        morale = list(Morale)[campaign.history.head.id % len(Morale)]
        campaign.bots.set_morale(self.master, self.world.figures[figure].side, morale)
        campaign.bots.set_pace(self.master)
        played = campaign.bots.step()
        campaign.bots.assign_figure(self.master, figure, None)
        return played

    def anything(self):
        kinds = [k for k in self.campaign.history.codec.commands.values() if k.sender != "rules"]
        for _ in range(20 if self.world.figures else 0):
            with suppress(Refusal):
                return self.send(CommandMaker(self.world, self.rng).make(self.rng.choice(kinds)))
        return False

    # Going back

    def correct(self):
        seat = self.rng.choice([self.master, *self.players])
        throw = self.campaign.corrections.correctable(seat)
        if throw.totals == ():
            return False
        total = self.rng.choice(throw.totals or range(1, 7))
        try:
            self.campaign.corrections.correct(seat, throw.commit, total)
        except Refusal as refusal:
            assert refusal.code != "too-late", "The dialog had said that this total would fit."
            raise
        assert not self.campaign.rewinder.can_redo
        return True

    def take_back(self):
        seat = self.rng.choice([self.master, *self.players])
        if seat != self.master and self.campaign.corrections.last_move(seat) is None:
            self.play_as_player(seat)
        move = self.campaign.corrections.last_move(seat)
        return move is not None and self.campaign.corrections.take_back(seat, move.id)

    def undo(self):
        rewinder = self.campaign.rewinder
        self.rng.choice([rewinder.undo, rewinder.undo_past_writing])(self.master)

    def redo(self):
        if not self.campaign.rewinder.can_redo:
            self.undo()
        self.campaign.redo(self.master)

    def rewind(self):
        recent = list(itertools.islice(self.campaign.history.backwards(), 6))
        self.campaign.rewinder.rewind_before(self.master, self.rng.choice(recent).id)

    def restart(self):
        self.library.close()
        self.library = Library(self.folder, self.rng)

    def back_up(self):
        self.library.back_up(KEY)

    def restore(self):
        backups = self.library.backups(KEY)
        return bool(backups) and self.library.restore(KEY, backups[0])

    # People

    def build(self, approval=0.7):
        seat, before = self.rng.choice(self.players), set(self.world.figures)
        character = evolve(self.template, name=Name("Neu", "New"), story={})
        self.campaign.submit(seat, AddCharacter(character))
        (figure,) = self.world.figures.keys() - before
        for held in self.given.values():
            held.discard(figure)
        self.given[seat].add(figure)
        self.campaign.submit(seat, WriteStory(figure, {"biography": self.secret(seat)}))
        if self.rng.random() < approval:
            self.send(Approve(figure))

    def hand_over(self):
        seat, figure = self.rng.choice(self.players), self.any_figure(lambda f: not f.master).id
        self.campaign.seating.hand_over(self.master, figure, seat)
        for held in self.given.values():
            held.discard(figure)
        self.given[seat].add(figure)

    def lose_seat(self):
        """A stranger asks for a character, and knows only what the television does until the
        game master agrees. The seat then has the stranger's link, and nothing else has changed.
        """
        campaign, reclaims, screen = self.campaign, self.campaign.reclaims, self.audience[-1]
        guest = campaign.seating.join()
        if not (taken := reclaims.taken_characters(guest.id)):
            campaign.seating.withdraw(self.master, guest.id)
            return False
        reclaims.ask(guest.id, self.rng.choice(taken))
        told = reclaims.own(guest.id), campaign.view(guest.id), *campaign.journal.posts(guest.id)
        self.notices[screen].append(" ".join(MARKER.findall(repr(told))))
        if self.rng.random() < 0.3:
            self.restart()
        campaign = self.campaign
        (reclaim,) = campaign.reclaims.waiting(self.master)
        lost = campaign.seats[reclaim.lost]
        campaign.reclaims.agree(self.master, reclaim.id)
        assert self.library.seat(guest.token) == (campaign, replace(lost, token=guest.token))
        assert self.library.seat(lost.token) is None
        assert {seat.id for seat in campaign.seats} == {self.master, *self.audience}
        return True

    def confide(self):
        campaign, (one, other) = self.campaign, self.rng.sample(self.players, 2)
        match self.rng.randrange(5):
            case 0:
                campaign.journal.whisper(self.master, one, self.secret(one))
            case 1:
                campaign.journal.hand_out(self.master, self.secret(one), self.secret(one), [one])
            case 2:
                campaign.journal.write_notes(other, self.secret(other))
            case 3:
                self.send(RollDice(f"1d6 # {self.secret()}", self.any_figure().id, "game master"))
            case 4:
                self.send(DictateRoll(self.any_figure().id, 4))

    def handouts(self):
        """One is kept for a reader, or else handed out as stored, removed or brought back."""
        campaign, master = self.campaign, self.master
        if removed := campaign.journal.removed_handouts(master):
            return campaign.journal.restore_handout(master, removed[0].id)
        handouts = campaign.journal.handouts(master)
        if not handouts or self.rng.random() < 0.3:
            reader, marker = self.rng.choice(self.players), self.secret()
            self.kept[marker] = reader
            return campaign.journal.save_handout(master, marker, marker, [reader])
        post = self.rng.choice(handouts)
        if not post.is_kept:
            return campaign.journal.remove_handout(master, post.id)
        readers = post.readers and [person.seat for person in post.readers]
        campaign.journal.hand_out(master, post.title, post.text, readers, replacing=post.id)
        return self.allowed[self.kept[post.title]].add(post.title)

    def turn_down(self):
        """The word is part of the figure, so whoever holds that may read it."""
        if all(figure.approved for figure in self.world.figures.values()):
            self.build(approval=0)
        figure = self.any_figure(lambda figure: not figure.approved)
        self.send(TurnDown(figure.id, self.secret()))

    def petition(self):
        """A player asks for what only the game master's leave allows, or gets the answer."""
        campaign, petitions = self.campaign, self.campaign.petitions
        if petition := next(petitions.waiting(self.master), None):
            return petitions.settle(self.master, petition, allowed=self.rng.random() < 0.7)
        seat = self.rng.choice(self.players)
        for answer in petitions.take_answers(seat):
            self.notices[seat].append(ENGLISH(answer.wish))
        view, own = campaign.view(seat), campaign.seats[seat].figures
        kinds = [k for k in campaign.history.codec.commands.values() if k.sender == "player"]
        for _ in range(100 if own else 0):
            with suppress(Refusal):
                command = CommandMaker(view, self.rng).make(self.rng.choice(kinds))
                if command.actor in own and isinstance(command.refusal(view), Waivable):
                    return petitions.ask(seat, command, view.moment)
        return False

    # The game master's secrets

    def ambush(self):
        if self.rng.random() < 0.5:
            self.send(NameSide(self.secret()))
        side = self.rng.choice([side for side in self.world.sides if side != PARTY])
        breed = self.rng.choice(list(self.world.tables.creatures))
        self.send("add-creatures", breed, self.rng.randint(1, 3), side, hidden=True)

    def people(self):
        """Somebody comes into any scene, or changes sides, or is no longer on guard."""
        rng, attitude = self.rng, self.rng.choice(list(Attitude))
        if rng.random() < 0.5:
            names, scene = f"{self.secret()} ({self.secret()})", rng.choice(list(self.world.scenes))
            secrets = {"hidden": rng.random() < 0.5, "unaware": rng.random() < 0.5}
            return self.send("add-people", names, attitude, scene=scene, **secrets)
        figure = self.any_figure(lambda figure: figure.creature)
        if rng.random() < 0.7:
            return self.send("change-side", figure.id, attitude)
        return self.send("set-unaware", figure.id, not figure.unaware)

    def battlefield(self):
        if self.world.fight:
            self.send("end-fight")
        if self.world.scene and self.world.scene.battlefield:
            return self.send("clear-battlefield")
        self.send(PrepareScene(self.secret_name()))
        self.send(ShowScene(list(self.world.scenes)[-1]))
        self.send("add-people", f"{self.secret()}, {self.secret()}")
        return self.send("come-to-blows", (list(self.world.figures)[-1],))

    def ride(self):
        """A figure gets a horse, which is hidden if it is, and then bears a secret name."""
        rider = self.any_figure(
            lambda f: f.up and f.at and f.scene == self.world.shown and f.breed != "horse"
        )
        self.send("add-creatures", "horse", 1, rider.side, hidden=rider.hidden)
        horse = list(self.world.figures.values())[-1]
        if rider.hidden:
            self.send("edit-figure", horse.id, evolve(horse, name=self.secret_name()))
        self.send("set-mount", rider.id, horse.id, overrule=True)

    def hide(self):
        figure, on = self.any_figure(), self.rng.random() < 0.5
        hiding = SetHidden(figure.id, not figure.hidden)
        self.send(
            self.rng.choice([*[hiding] * 5, SetSecret(figure.id, on), RemoveFigure(figure.id)])
        )

    def rename(self):
        figure = self.any_figure()
        if self.rng.random() < 0.5:
            self.send(RollDice("1d6", figure.id))
            self.send(SetHidden(figure.id, True))
        attack = figure.natural_attack and evolve(figure.natural_attack, name=self.secret_name())
        wanted = evolve(figure, name=self.secret_name(), natural_attack=attack)
        self.send("edit-figure", figure.id, wanted)

    def take_notes(self):
        self.send("set-note", self.any_figure().id, self.secret())
        if self.rng.random() < 0.5:
            self.send("set-random-table", f"1d3 wolves [{self.secret()}]\nRain", self.secret())
            self.send("roll-random-table", table := list(self.world.random_tables)[-1])
            self.send("read-out-random-result", table)

    def explore(self):
        explore(self.campaign, self.rng, self.rng.choice(list(NEEDS)), self.secret())

    def rename_side(self):
        self.send(NameSide(self.secret(), self.rng.choice(list(self.world.sides))))

    def prepare_scene(self):
        if self.rng.random() < 0.3:
            return self.send(CopyScene(self.rng.choice(list(self.world.scenes))))
        if self.rng.random() < 0.4:
            old = self.rng.choice(list(self.world.scenes.values()))
            size = old.board and (len(old.board.rows[0]), len(old.board.rows))
            return self.send(PrepareScene(self.secret_name(), None, size, scene=old.id))
        self.send(PrepareScene(self.secret_name(), self.secret_name(), (8, 6)))
        scene = list(self.world.scenes.values())[-1]
        creature = evolve(self.any_figure(lambda f: f.creature), name=self.secret_name())
        return self.send(Station(scene.id, scene.board.hexes[-1], evolve(creature, master=None)))

    def adventure(self):
        """A file comes in, with a marker in place of each question mark."""
        text = re.sub(r"\?", lambda _mark: self.secret(), ADVENTURE)
        bring_in(self.campaign, f'rules = "{self.campaign.ruleset.id}"{text}'.encode())

    def show_scene(self):
        if self.world.fight:
            self.send("end-fight")
        self.send(ShowScene(self.rng.choice(list(self.world.scenes))))

    def checks(self):
        """A deed is proposed or answered, or else the game master rolls blind."""
        rng, due = self.rng, self.campaign.ruleset.to_act(self.world)
        call = self.campaign.history.codec.commands["call-for-check"]
        on = CheckChoice(rng.choice(list(call.rules.by_key(self.world))))
        if waiting := [figure for figure in due if figure in self.world.deeds]:
            return self.send("allow-deed", waiting[0], on)
        if due and rng.random() < 0.5:
            return self.send("propose-deed", rng.choice(due), "A deed")
        one, other = self.any_figure().id, self.any_figure().id
        if rng.random() < 0.5:
            return self.send("opposed-check", one, other, on, question=self.secret(), blind=True)
        return self.send(call((one, other), on, self.secret(), True, rng.random() < 0.5))

    def stock(self):
        """One thing goes on show and one under the counter, and the stall is opened or shut."""
        merchant = self.any_figure(lambda figure: figure.creature).id
        self.send("set-stall", merchant, open=self.rng.random() < 0.6)
        for on_show in (True, False):
            self.send("add-stock", merchant, typed=f"{self.secret()} (1)", on_show=on_show)

    def things(self):
        """A thing with a note goes into a pocket or a treasure, or treasure comes to light."""
        scene = self.rng.choice([self.world.shown, *self.world.scenes])
        words = {"thing": self.secret(), "description": self.secret(), "note": self.secret()}
        if self.rng.random() < 0.4:
            self.send("grant", self.any_figure().id, **words)
            return
        self.send("add-treasure", scene, count=2, **words)
        if self.rng.random() < 0.5:
            self.send("lay-out-treasure", scene)
            taker = self.any_figure(lambda figure: figure.scene == scene).id
            thing = self.world.scenes[scene].laid_out.things[-1].id
            self.send("take-treasure", taker, thing=thing, overrule=True)

    def objects(self):
        """A door, chest or lamp turns up near a figure, and one of those there is handled."""
        seat = self.rng.choice([*self.players, self.master])
        own = self.given.get(seat, self.world.figures)
        figure = self.any_figure(lambda f: f.id in own and f in self.world.around(f.id).on_map)
        for command in furnishing(figure, self.rng, self.secret_name()):
            with suppress(Refusal):
                self.send(command)
        keys = self.campaign.view(seat).scenes[figure.scene].objects
        offers = [o for k in keys for o in offers_for_object(self.campaign, seat, figure.id, k)]
        return bool(offers) and self.campaign.submit(seat, self.rng.choice(offers).command)

    @staticmethod
    def in_open_containers(scene):
        """What they hold, or held when the party last saw them."""
        objects = (*scene.objects.values(), *(scene.seen.objects.values() if scene.seen else ()))
        return [box.contents for box in objects if box.kind == "container" and box.open]

    def on_show(self, figure):
        stall = self.world.stalls.get(figure.id)
        entries = stall.stock.values() if stall and stall.open and figure.up else ()
        return [entry for entry in entries if entry.on_show]

    def split(self):
        """Somebody is sent away, the spotlight moves, or the party is reunited."""
        world, chance = self.world, self.rng.random()
        if world.apart and chance < 0.4 and not world.fight:
            return self.send("move-spotlight", self.rng.choice(world.apart))
        if world.apart and chance < 0.6:
            away = tuple(f.id for f in world.figures.values() if f.scene in world.apart)
            return self.send("send-figures", away, world.shown, overrule=True)
        if len(world.scenes) < 2 or self.rng.random() < 0.2:
            self.send(PrepareScene(self.secret_name(), self.secret_name(), (8, 6)))
        held = self.given[self.rng.choice(self.players)]
        going = {self.any_figure(lambda f: f.approved and f.id in held).id}
        going.add(self.any_figure(lambda figure: figure.approved).id)
        scene = self.rng.choice([key for key in self.world.scenes if key != world.shown])
        return self.send("send-figures", tuple(sorted(going)), scene, overrule=True)

    def talk_apart(self):
        """A figure says one word and rolls for another, and both stay in its scene."""
        if not self.world.apart:
            self.split()
        figure, word = self.any_figure(lambda f: f.scene and self.in_plain_sight(f)), self.secret()
        self.witness(self.place_of(figure), word)
        self.campaign.journal.say(self.master, word, figure.id)
        if not any(figure.id in held for held in self.given.values()):  # Or the roll would wait.
            self.send(RollDice(f"1d6 # {word}", figure.id))

    def curse(self):
        """An unknown weapon with a note, in the hand of anybody, who is mostly a creature."""
        tables, key = self.world.tables, self.secret()
        row = next(iter(tables.weapons.values())).model_dump(mode="json")
        row |= {"key": key, "name": {"de": key, "en": key}, "aliases": [], "unknown": True}
        self.send(ChangeRules((Change(f"weapons.{key}", None, row),)))
        self.send("set-note", f"weapons.{key}", self.secret())
        figure = self.any_figure(lambda figure: figure.creature or self.rng.random() < 0.3)
        armed = evolve(figure.with_items(key, 1), weapon=key)
        self.send("edit-figure", figure.id, armed)

    def open_wares(self):
        """The keys of the wares that one of the party, the fallen or the ground has for all."""
        world = self.world
        figures = filter(self.in_plain_sight, world.figures.values())
        bare = [f.items for f in figures if not f.secret and (f.side == PARTY or not f.up)]
        lying = [world.scenes[key].ground for key in world.scenes_in_play if key]
        stock = [k for s in world.stalls.values() for k, entry in s.stock.items() if entry.on_show]
        wares = world.tables.wares
        offered = [key for key in stock if key in wares]
        return bare, lying, offered, [key for key, ware in wares.items() if not ware.unknown]

    def fog(self):
        scene = self.world.scene
        if scene is None or scene.fog is None:
            return self.send(SetFog(self.world.shown, on=True, sight=self.rng.choice([1, 3])))
        if self.rng.random() < 0.3:
            return self.send(SetDarkness(scene.id, not scene.dark))
        at = self.any_figure(lambda figure: figure.scene == scene.id and figure.at).at
        return self.send(PaintFog(scene.id, (at,), covered=not scene.fog.covers(at)))

    def change_rules(self):
        if self.rng.random() < 0.5:
            return change_rules(self.campaign, self.rng, 1)
        row = self.rng.choice(list(self.world.tables.creatures.values()))
        names = row.model_dump(mode="json")["name"], dict.fromkeys(("de", "en"), self.secret())
        return self.send(ChangeRules((Change(f"creatures.{row.key}.name", *names),)))
