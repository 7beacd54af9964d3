"""Sets up what chance seldom does: an object beside a figure, and then a command on it."""

from tischrunde.engine import PARTY, Aim
from tischrunde.engine.objects import Container, Exit, Pin, Trap
from tischrunde.i18n import Name, Refusal
from tischrunde.tabletop.exploring.searching import hidden_near

NEEDS = {
    **dict.fromkeys(("spring-trap", "let-pass", "disarm-trap", "work-trap", "settle-search"), Trap),
    **dict.fromkeys(("ask-to-leave", "take-exit", "deny-exit"), Exit),
    "search-at": Container,
    "read-aloud": Pin,
}
"""The commands, each with the kind of object that it is played on."""


def _pick(rng, among):
    if not (among := list(among)):
        raise Refusal("nobody", "There is nothing to choose from.")
    return rng.choice(among)


def explore(campaign, rng, kind, secret="A note"):
    """Play a command of `NEEDS`, or raise a `Refusal`. No player may learn the `secret`."""
    master, commands = campaign.seats.game_master.id, campaign.history.codec.commands

    def send(name, *values, **named):
        return campaign.submit(master, commands[name](*values, **named))

    if campaign.world.fight:
        send("end-fight")
    world = campaign.world
    party = [figure for figure in world.standing.values() if figure.side == PARTY]
    hero, follower = _pick(rng, party), _pick(rng, party)
    at = _pick(rng, (h for h in world.board.neighbours(hero.hex) if h not in world.standing))
    save = rng.choice(["", next(iter(commands["call-for-check"].rules.by_key(world)))])
    fields = {
        Trap: {"damage": "1d3", "save": save, "hidden": kind != "disarm-trap"},
        Exit: {"scene": rng.choice(list(world.scenes))},
        Pin: {"number": 1, "name": Name(secret, secret), "text": Name("Staub", "Dust")},
    }.get(NEEDS[kind], {})
    send("set-object", world.shown, NEEDS[kind](at=at, **fields))
    key = list(campaign.world.scene.fixtures)[-1]
    send("set-note", key, secret)
    if follower is not hero and follower.id not in world.leaders:
        send("follow", follower.id, hero.id)

    if kind in ("read-aloud", "work-trap"):
        return send(kind, key, *(["disarm"] if kind == "work-trap" else []))
    if kind == "settle-search":
        send("search", hero.id)
        search = _pick(rng, (i for i in campaign.world.incidents if i.kind == "search"))
        return send(kind, search.figure, tuple(hidden_near(campaign.world, search))[:1])
    if commands[kind].sender == "game master":
        walks = (o for o in campaign.ruleset.offers(campaign.world, hero.id, Aim(at)) if o.path)
        campaign.submit(master, _pick(rng, list(walks)[:1]).command)
    more = {"party": rng.random() < 0.5} if kind == "take-exit" else {}
    return send(kind, hero.id, key, **more)
