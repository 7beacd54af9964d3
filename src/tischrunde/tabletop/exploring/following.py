"""Following a leader between fights. `World.leaders` says who follows whom."""

from collections.abc import Iterator

from tischrunde.engine import Command, Event, Figure, FigureId, Game, Line, Offer, Reader, World
from tischrunde.i18n import Localizable, Refusal, _, in_context


def following_text(world: World, figure: Figure) -> Localizable | None:
    """A few words for a follower's card."""
    leader = world.leader_of(figure)
    return _("follows {name}", name=leader) if leader else None


def _title(name: Localizable, leader: Localizable | None) -> Localizable:
    if leader is None:
        return _("{name} stops following", name=name)
    return _("{name} follows {leader}", name=name, leader=leader)


class LeaderChosen(Event, kind="leader-chosen"):
    figure: FigureId
    target: FigureId | None

    def apply(self, world: World) -> World:
        others = {key: leader for key, leader in world.leaders.items() if key != self.figure}
        return world.replace(leaders=others | {self.figure: self.target} if self.target else others)

    def log_line(self, reader: Reader) -> Line:
        leader = reader.name(self.target) if self.target else None
        return Line(title=_title(reader.name(self.figure), leader))


class FollowerCutOff(Event, kind="follower-cut-off"):
    """A follower could not keep up. It tries again at the leader's next walk."""

    figure: FigureId
    target: FigureId

    def log_line(self, reader: Reader) -> Line:
        name, leader = reader.name(self.figure), reader.name(self.target)
        title = _("{name} cannot follow {leader} and stays behind", name=name, leader=leader)
        return Line(title=title, tone="bad")


def _leaders_above(world: World, figure: FigureId) -> Iterator[FigureId]:
    while figure in world.leaders:
        yield (figure := world.leaders[figure])


class Follow(Command, kind="follow"):
    """Follow a friend on the same map from now on, or without a `target`, stop following."""

    figure: FigureId
    target: FigureId | None = None

    def check(self, world: World) -> None:
        figure = world.figure(self.figure)
        if self.target == world.leaders.get(figure.id):
            raise Refusal("no-change", "That would change nothing.")
        if self.target is None:
            return
        leader = world.figure(self.target)
        for one in (figure, leader):
            one.require_up()
            if one not in world.on_map:
                raise one.off_map()
        if leader is figure or not world.are_friends(figure, leader):
            raise Refusal("no-leader", "A figure can follow only a friend.")

    async def run(self, game: Game[World]) -> None:
        # Whoever is followed by their own leader takes the lead, so that nobody walks in a circle.
        if self.target and self.figure in _leaders_above(game.world, self.target):
            await LeaderChosen(self.target, None)
        await LeaderChosen(self.figure, self.target)

    def offer(self, view: World) -> Offer:
        leader = view.figure(self.target) if self.target else None
        return Offer(
            label=in_context("friend", "Follow {name}", name=leader)
            if leader
            else _("Stop following"),
            command=self,
            title=_title(view.figure(self.figure), leader),
            detail=_("Until you walk on your own. In a fight everyone does.") if leader else None,
            refusal=self.refusal(view),
        )
