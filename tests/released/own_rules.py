"""The part of a frozen campaign that the built-in rules never reach: a group's own mechanisms."""

from tests.released.dungeon import Visit
from tests.released.long_game import kinds_in
from tischrunde.engine import Aim, Condition, evolve
from tischrunde.hexes import Hex
from tischrunde.i18n import Name
from tischrunde.rulebook import with_house_rules
from tischrunde.rulebook.mechanisms.examples import examples_of
from tischrunde.rulebook.tables.changes import Change, changes_between


def house_rules(rules):
    check, fall = ("st", [{"kind": "knock_down"}]) if rules == "kerr" else ("mundane", [])
    thorns = [{"kind": "damage", "dice": "1", "on": "other"}]
    throw = [{"kind": "damage", "dice": "1d2"}, {"kind": "disarm"}, {"kind": "push"}, *fall]
    return {
        "articles": {"Sitten": {"text": "Man **grüßt** den Müller."}},
        "traits": {
            "Dornen": {"when": "wounded", "effects": thorns},
            "Glück": {
                "secret": True,
                "when": "attacking",
                "effects": [{"kind": "modifier", "modifier": 1}],
            },
            "Juckt": {"when": "turn", "effects": [{"kind": "text", "text": "Es juckt."}]},
        },
        "conditions": {
            "Nesseln": {"traits": ["Juckt"], "check": check},
            "Fieber": {"minutes": 90},
        },
        "manoeuvres": {"Wurf": {"reach": 2, "move": "full", "success": throw}},
    }


class OwnRules(Visit):
    def play(self):
        """Add the ready mechanisms and some more, fight under them, and take them out of play."""
        first, before = self.campaign.world.shown, self.campaign.world.tables
        ruleset, tables = self.campaign.ruleset, before
        for example in examples_of(ruleset.package).values():
            tables = example.added_to(tables)
        tables = with_house_rules(tables, house_rules(ruleset.id), "", ruleset.id)
        self.send("change-rules", changes_between(before, tables))
        self.send("prepare-scene", Name("Wiese", "Meadow"), size=(12, 9))
        self.send("show-scene", list(self.campaign.world.scenes)[-1])
        for name in ("Nesseln", "Fieber"):
            self.send("set-condition", self.hero, Condition(Name(name, name)))
        self.send("pass-time", 30)
        hero = self.campaign.world.figures[self.hero]
        self.fight()
        self.send("edit-figure", self.hero, hero)  # Its file is read under the built-in rules.
        rows = {"traits": tables.mechanisms.for_everyone, "manoeuvres": tables.manoeuvres}
        paths = (f"{table}.{key}.retired" for table, keys in rows.items() for key in keys)
        self.send("change-rules", tuple(Change(path, False, True) for path in paths))
        self.send("show-scene", first)

    def fight(self):
        self.send("add-creatures", "bandit")
        foe = list(self.campaign.world.figures)[-1]
        for figure, column in ((self.hero, 3), (foe, 6)):
            own = self.campaign.world.figures[figure]
            wanted = evolve(own, max_health=99, traits=("dornen", "glueck"))
            self.send("edit-figure", figure, wanted)
            self.send("place", figure, Hex.at(column, 4))
        self.send("start-fight")
        self.until("event manoeuvre-tried", lambda: self.throw(foe))
        if "try-manoeuvre" in self.commands:
            self.until("event manoeuvre-lapsed", lambda: self.throw(foe, in_vain=True))
        self.until("event secret-traits-applied", self.step)
        if self.campaign.world.fight:
            self.send("end-fight")

    def throw(self, foe, in_vain=False):
        world = self.campaign.world
        offers = self.campaign.ruleset.offers(world, self.hero, Aim(world.figures[foe].at))
        for offer in offers:
            if getattr(offer.command, "manoeuvre", None) == "wurf" and not offer.refusal:
                self.campaign.submit(self.seat, offer.command)
                return self.send("place", foe, Hex.at(11, 0)) if in_vain else None
        return self.send("end-moves" if self.campaign.ruleset.to_act(world) else "next-turn")

    def until(self, wanted, move):
        for _ in range(200):
            self.answer()
            if wanted in kinds_in(self.campaign.history.backwards()):
                return
            move()
        raise SystemExit(f"The group's own rules never brought about the {wanted}.")
