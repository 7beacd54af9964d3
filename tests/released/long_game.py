"""Plays one short campaign in which every kind of event and command occurs.

It tries random stretches of play, and keeps of each only as much as brings a new kind.
"""

from itertools import islice

from tests.play.any_command import CommandMaker
from tests.play.random_play import RandomPlayer
from tests.play.settings import VARY, switches
from tischrunde.campaign import Campaign
from tischrunde.engine import Order, Step, evolve
from tischrunde.i18n import Refusal
from tischrunde.rulebook.tables.changes import Change
from tischrunde.rulesets.kerr.rules.skills.teaching import Outsider, Subject
from tischrunde.tabletop.checks.kinds import CheckChoice
from tischrunde.tabletop.figures.roster import FigureAdded
from tischrunde.tabletop.game_master.house_rules import ChangeRules
from tischrunde.tabletop.setup import ScenePrepared

MAX_STRETCHES, TRIES = 3000, 25


def _nights(kinds, figure, rng):
    return kinds["pass-time"](rng.choice([5, 3000]), resting=True)


NUDGES = {
    **dict.fromkeys(("ate", "recovered", "spells-returned", "light-burned"), _nights),
    "rested": _nights,
    "let-fade": lambda kinds, figure, rng: kinds["set-health"](
        figure.id, 0 if figure.charges else figure.health
    ),
    "held-fire": lambda kinds, figure, rng: kinds["shoot"](figure.id, f"f{rng.randint(5, 8)}"),
    **dict.fromkeys(
        ("interrupt-asked", "consider-interrupt"),
        lambda kinds, figure, rng: kinds["give-order"](figure.id, "interrupt", Order.ASK),
    ),
    **dict.fromkeys(
        ("light-discarded", "discard-light"),
        lambda kinds, figure, rng: kinds["discard-light"](figure.id, "torch"),
    ),
    "deed-checked": lambda kinds, figure, rng: kinds["do-deed"](
        figure.id, "Sand werfen", CheckChoice(rng.choice(["dx", "mundane"]))
    ),
    "blind-check-announced": lambda kinds, figure, rng: kinds["call-for-check"](
        (figure.id,), CheckChoice(rng.choice(["dx", "mundane"])), blind=True, announced=True
    ),
    "lapsed": lambda kinds, figure, rng: kinds["remove-figure"](figure.id),
    "refitted": lambda kinds, figure, rng: ChangeRules(
        (Change(f"weapons.{figure.weapon}.hands", 1, 2),)
    ),
    "commanded": lambda kinds, figure, rng: kinds["give-command"]("f1", figure.id, "Sitz"),
    "practised": lambda kinds, figure, rng: kinds["use-skill"](
        figure.id, rng.choice([*figure.learning, ""])
    ),
    "skill-learned": lambda kinds, figure, rng: kinds["use-skill"](
        figure.id, rng.choice([*figure.learning, ""])
    ),
    "thing-worked": lambda kinds, figure, rng: kinds["use-shard"](
        figure.id, rng.choice([*figure.shards, ""]), material="stone"
    ),
    "shard-flies": lambda kinds, figure, rng: kinds["use-shard"](
        figure.id, rng.choice([*figure.shards, ""]), f"f{rng.randint(1, 6)}"
    ),
    "spell-taught": lambda kinds, figure, rng: kinds["teach"](
        figure.id,
        Outsider("Meisterin", 30),
        Subject("spells", rng.choice([*figure.shards, ""])),
        overrule=True,
    ),
    "skill-points-lost": lambda kinds, figure, rng: kinds["roll-attributes"](figure.id),
    "thrown": lambda kinds, figure, rng: kinds["shoot"](figure.id, f"f{rng.randint(1, 6)}"),
}
"""For a kind that chance rarely brings, a command that may."""


def _readied(figure, cast, tables, rng):
    """Now and then with a light, in another's hex, with shards, learning, or not approved."""
    if rng.random() < 0.1:
        figure = evolve(figure, lit="torch", lights={"torch": 30})
    if rng.random() < 0.03:
        figure = evolve(figure, at=rng.choice(cast).at)
    if hasattr(figure, "as_built") and not figure.creature and rng.random() < 0.1:
        figure = evolve(figure, approved=False, skills={"lore": 20}).with_built_values()
    if hasattr(figure, "learning") and not figure.creature:
        new = [skill for skill in tables.skills if skill not in figure.skills]
        figure = evolve(figure, learning={skill: rng.randrange(30) for skill in rng.sample(new, 3)})
        if rng.random() < 0.3:
            shards = tuple(rng.sample(list(tables.spells), 2))
            figure = evolve(figure, shards=shards, charges=min(1, len(figure.spells)))
        if rng.random() < 0.2:
            figure = evolve(figure, weapon="light_spear").with_items("light_spear", 1)
    return figure


def kinds_in(commits):
    steps = [step for commit in commits for step in commit.steps]
    events = {f"event {event.kind}" for step in steps for event in step.events}
    return events | {f"command {step.command.kind}" for step in steps if step.command}


def kinds_of(codec):
    return {f"event {kind}" for kind in codec.events} | {f"command {k}" for k in codec.commands}


def cut_history(campaign, kept):
    """Forget all commits after the one with this id."""
    with campaign.store.transaction():
        campaign.store.execute("DELETE FROM commits WHERE id > ?", kept)
        campaign.store.execute("DELETE FROM snapshots WHERE commit_id > ?", kept)
    campaign.writer.reload()


class LongGame:
    def __init__(self, campaign: Campaign, rng, later):
        """`later` are the kinds that the caller brings about itself."""
        self.campaign, self.rng, self.player = campaign, rng, RandomPlayer(campaign, rng)
        self.seat, self.codec = self.player.seat, campaign.history.codec
        self.cast, self.scene = list(campaign.world.figures.values()), campaign.world.scene
        self.missing = kinds_of(self.codec) - kinds_in(campaign.history.backwards()) - later

    def play(self):
        for number in range(MAX_STRETCHES):
            if not self.missing:
                return
            if number % 25 == 24:
                print(f"Still looking for {', '.join(sorted(self.missing))}", flush=True)
            self._stretch(length=min(6 + number // 2, 80))
        raise SystemExit(
            f"Random play never reached: {', '.join(sorted(self.missing))}. "
            "Vary the figures in tests/play/settings.py so that it can."
        )

    def _stretch(self, length):
        campaign, rng = self.campaign, self.rng
        kept, fighting = campaign.history.head.id, rng.random() < 0.6
        self._set_the_stage()
        campaign.seating.set_preferences(self.seat, real_dice=rng.random() < 0.3)
        if fighting:
            self._send("start-fight")
        for _ in range(length):
            self._move()
            played = islice(campaign.history.backwards(), campaign.history.head.id - kept)
            if new := self.missing & kinds_in(played):
                self.missing -= new
                kept = campaign.history.head.id
        cut_history(campaign, kept)
        self.snapshot()

    def snapshot(self):
        """Without one, going back would fold the whole game each time."""
        store, history = self.campaign.store, self.campaign.history
        if not history.head.open_actions:
            with store.transaction():
                store.execute("DELETE FROM snapshots")
                history.write_snapshot(history.head.id, self.campaign.world)

    def _move(self):
        campaign, rng = self.campaign, self.rng
        asked, luck = campaign.asked(self.seat), rng.random()
        if asked and luck < 0.02:
            return campaign.cancel(self.seat, asked[0].action)
        nudges = [
            NUDGES[kind] for _role, kind in map(str.split, sorted(self.missing)) if kind in NUDGES
        ]
        if nudges and luck > 0.8 and campaign.world.on_map:
            figure = rng.choice(campaign.world.on_map)
            return self._try(rng.choice(nudges)(self.codec.commands, figure, rng))
        if (asked or campaign.world.fight) and rng.random() < 0.7:
            try:
                return self.player.step()
            except (AssertionError, IndexError, Refusal):  # Stray commands left nobody to act.
                pass
        sendable = [key for key, kind in self.codec.commands.items() if kind.sender != "rules"]
        wanted = [kind for kind in sendable if f"command {kind}" in self.missing]
        return self._send(rng.choice(wanted if wanted and rng.random() < 0.5 else sendable))

    def _send(self, kind):
        if not self.campaign.world.figures:
            return
        # Random rules could retire what the other kinds need.
        if kind == "change-rules":
            return
        maker = CommandMaker(self.campaign.world, self.rng)
        for _ in range(TRIES):
            if self._try(maker.make(self.codec.commands[kind])):
                return

    def _try(self, command):
        try:
            command.check(self.campaign.world)
            return self.campaign.submit(self.seat, command)
        except Refusal:
            return None

    def calm(self):
        """No fight and no open action, on the first scene."""
        campaign = self.campaign
        campaign.seating.set_preferences(self.seat, real_dice=False)
        for action in campaign.history.head.open_actions:
            if action in campaign.history.head.open_actions:
                campaign.cancel(self.seat, action)
        if campaign.world.fight:
            self._send("end-fight")
        if campaign.world.shown != self.cast[0].scene:
            campaign.submit(self.seat, self.codec.commands["show-scene"](self.cast[0].scene))

    def recast(self, figures):
        """These figures stand on the first map afresh, and nobody else."""
        scenes = {None, self.scene.id, *self.campaign.world.scenes}
        figures = [figure for figure in figures if figure.scene in scenes]
        for figure in list(self.campaign.world.figures):
            if figure not in {own.id for own in figures} and figure in self.campaign.world.figures:
                self.campaign.submit(self.seat, self.codec.commands["remove-figure"](figure))
        events = (ScenePrepared(self.scene), *map(FigureAdded, figures))

        def begin(action):
            for event in events:
                self.campaign.writer.runner.apply(event)
            return [Step(action, events, open=False)]

        self.campaign.writer.commit(None, begin)

    def _set_the_stage(self):
        campaign, rng, tables = self.campaign, self.rng, self.campaign.world.tables
        if rng.random() < 0.3:
            return
        try:
            self.calm()
            usual = campaign.ruleset.load_tables().rulings
            changes = [
                Change(
                    f"rulings.{name}",
                    getattr(tables.rulings, name),
                    rng.choice(values) if rng.random() < 0.2 else getattr(usual, name),
                )
                for name, values in switches(tables)
            ]
            changes = [change for change in changes if change.before != change.after]
            if rng.random() < 0.3:
                self._try(ChangeRules(tuple(changes)))
            varied = (VARY[campaign.ruleset.id](figure, tables, rng) for figure in self.cast)
            self.recast([_readied(figure, self.cast, tables, rng) for figure in varied])
        except Refusal:
            return
