"""A scene's treasure, which the game master prepares unseen and then lays out."""

from collections.abc import Mapping
from decimal import Decimal

from tischrunde.engine import (
    Attitude,
    Event,
    FigureId,
    Game,
    Line,
    Pile,
    Reader,
    Scene,
    SceneId,
    ThingId,
    World,
    check_range,
    evolve,
)
from tischrunde.engine.records import GameMasterEvent
from tischrunde.engine.thing import MAX_PIECES, check_things
from tischrunde.i18n import Localizable, Refusal, _
from tischrunde.tabletop.inventory import amounts, piles, stalls
from tischrunde.tabletop.inventory.light import put_out_without_lamp
from tischrunde.tabletop.setup import SceneCommand

NOTHING = Pile()


def with_treasure(
    world: World, scene: SceneId, *, unseen: Pile = NOTHING, laid_out: Pile = NOTHING
) -> World:
    """The world with more in a scene's two piles. A negative pile takes away."""
    old = world.scenes[scene]
    new = evolve(old, treasure=old.treasure + unseen, laid_out=old.laid_out + laid_out)
    return world.with_scene(new)


def _with_found(world: World, key: SceneId, pile: Pile = NOTHING) -> World:
    """The world that remembers a find, so that a fresh copy of the scene can hide it again."""
    scene = world.scenes[key]
    found = scene.laid_out if scene.treasure_found is None else scene.treasure_found
    return world.with_scene(evolve(scene, treasure_found=(found + pile).without_debt()))


def check_room_in(scene: Scene, pile: Pile) -> None:
    """Refuse more than a scene holds. Its two piles count as one, so that they can always join."""
    whole = scene.treasure + scene.laid_out + pile
    check_things(whole.things)
    check_range(0, amounts.MAX_MONEY, whole.money, *whole.items.values())


def no_longer_there() -> Refusal:
    return Refusal("nothing-there", "That is no longer there. Somebody may have been quicker.")


def part_of(
    pile: Pile, item: str | None, thing: ThingId | None, count: int, money: Decimal
) -> Pile:
    """What a command names of a pile, or a `Refusal` that says nothing of any other pile."""
    check_range(1, MAX_PIECES, count)
    amounts.check_money(money)
    stack = None if thing is None else piles.find_thing(pile.things, thing)
    if thing is not None and (stack is None or stack.count < count):
        raise no_longer_there()
    if money > pile.money or (item is not None and pile.items.get(item, 0) < count):
        raise no_longer_there()
    items = {} if item is None else {item: count}
    part = Pile(items, (stack.times(count),) if stack else (), money)
    piles.check_something(part)
    return part


class TreasureAdded(GameMasterEvent, kind="treasure-added"):
    """More for a scene's treasure, which no player sees yet. Each thing has its id."""

    scene: SceneId
    pile: Pile

    def apply(self, world: World) -> World:
        return with_treasure(world, self.scene, unseen=self.pile)


class AddTreasure(piles.NewPileCommand, SceneCommand, kind="add-treasure"):
    """Prepare a ware, a new thing or money in any scene, unseen."""

    def check(self, world: World) -> None:
        amounts.check_money(self.money)
        check_room_in(world.scene_by_id(self.scene), self.checked_pile(world))

    async def run(self, game: Game[World]) -> None:
        await TreasureAdded(self.scene, await self.make_pile(game))


class TreasureRemoved(GameMasterEvent, kind="treasure-removed"):
    scene: SceneId
    pile: Pile
    laid_out: bool

    def apply(self, world: World) -> World:
        if self.laid_out:
            return with_treasure(world, self.scene, laid_out=-self.pile)
        return with_treasure(world, self.scene, unseen=-self.pile)


class RemoveTreasure(SceneCommand, kind="remove-treasure"):
    """Strike something from the unseen treasure, or from what is `laid_out`."""

    item: str | None = None
    count: int = 1
    money: Decimal = amounts.NO_MONEY
    thing: ThingId | None = None
    laid_out: bool = False

    def pile(self, world: World) -> Pile:
        scene = world.scene_by_id(self.scene)
        whole = scene.laid_out if self.laid_out else scene.treasure
        return part_of(whole, self.item, self.thing, self.count, self.money)

    def check(self, world: World) -> None:
        self.pile(world)

    async def run(self, game: Game[World]) -> None:
        await TreasureRemoved(self.scene, self.pile(game.world), self.laid_out)


class _Discovery(Event):
    """Treasure has come to lie open. Where nobody sees it happen, that is preparation."""

    scene: SceneId
    pile: Pile
    witnessed: bool

    def audience(self, world: World) -> tuple[FigureId, ...] | None:
        return None if self.witnessed else ()

    def log_line(self, reader: Reader) -> Line | None:
        found = piles.pile_text(reader, self.pile)
        return Line(title=_("There for the taking"), text=found) if self.witnessed else None

    def recap_line(self, reader: Reader) -> Localizable | None:
        """The story tells the find once, and not each piece as it is taken."""
        found = piles.pile_text(reader, self.pile)
        return _("The party finds: {what}.", what=found) if self.witnessed else None


class TreasureLaidOut(_Discovery, kind="treasure-laid-out"):
    def apply(self, world: World) -> World:
        world = _with_found(world, self.scene, self.pile) if self.witnessed else world
        return with_treasure(world, self.scene, unseen=-self.pile, laid_out=self.pile)


class ContentsLaidOut(_Discovery, kind="contents-laid-out"):
    """What a container held. A fresh copy of the scene has it in the container again."""

    def apply(self, world: World) -> World:
        return with_treasure(_with_found(world, self.scene), self.scene, laid_out=self.pile)


class LayOutTreasure(SceneCommand, kind="lay-out-treasure"):
    """Lay a scene's whole treasure open for those who are there."""

    def check(self, world: World) -> None:
        if not world.scene_by_id(self.scene).treasure:
            raise Refusal("nothing-there", "This scene has no treasure. Add something to it first.")

    async def run(self, game: Game[World]) -> None:
        pile = game.world.scenes[self.scene].treasure
        await TreasureLaidOut(self.scene, pile, self.scene in game.world.scenes_in_play)


class TreasureHidden(GameMasterEvent, kind="treasure-hidden"):
    scene: SceneId

    def apply(self, world: World) -> World:
        pile = world.scenes[self.scene].laid_out
        if world.scenes[self.scene].treasure_found:
            world = _with_found(world, self.scene, -pile)
        return with_treasure(world, self.scene, unseen=pile, laid_out=-pile)


class HideTreasure(SceneCommand, kind="hide-treasure"):
    """Take what still lies open back into the unseen treasure."""

    def check(self, world: World) -> None:
        if not world.scene_by_id(self.scene).laid_out:
            raise Refusal("nothing-there", "Nothing is laid out in this scene.")

    async def run(self, game: Game[World]) -> None:
        await TreasureHidden(self.scene)


def spoils(world: World, scene: SceneId) -> dict[FigureId, Pile]:
    """What each of the fallen has, other than allies and those who are hidden or under fog."""
    fallen = (f for f in world.figures.values() if f.scene == scene and not f.up)
    foes = (f for f in fallen if world.attitude(f.side) is not Attitude.ALLIED)
    owned = {f.id: stalls.all_owned(world, f) for f in foes if not world.concealed(f)}
    return {key: pile for key, pile in owned.items() if pile}


class SpoilsLaidOut(_Discovery, kind="spoils-laid-out"):
    taken: Mapping[FigureId, Pile]

    def apply(self, world: World) -> World:
        for key, pile in self.taken.items():
            world = world.with_figure(piles.remove_pile(world.figures[key], pile))
        return with_treasure(_with_found(world, self.scene), self.scene, laid_out=self.pile)


class LayOutSpoils(SceneCommand, kind="lay-out-spoils"):
    """Lay out all that the fallen in a scene carry."""

    def check(self, world: World) -> None:
        scene, taken = world.scene_by_id(self.scene), spoils(world, self.scene)
        if not taken:
            raise Refusal("nothing-there", "Nobody has fallen here who carries anything.")
        check_room_in(scene, sum(taken.values(), NOTHING))

    async def run(self, game: Game[World]) -> None:
        taken, witnessed = spoils(game.world, self.scene), self.scene in game.world.scenes_in_play
        for figure in taken:
            if figure in game.world.stalls:
                await stalls.StallEmptied(figure)
        await SpoilsLaidOut(self.scene, sum(taken.values(), NOTHING), witnessed, taken)
        for figure in taken:
            await put_out_without_lamp(game, figure)
