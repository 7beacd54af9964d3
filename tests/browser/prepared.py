"""A campaign file that waits in the data folder, so that a journey begins where it matters."""

from dataclasses import replace

from tests.tabletop.village import Village
from tischrunde.board import Board, find_marks
from tischrunde.campaign import Campaign
from tischrunde.campaign.library import SUFFIX
from tischrunde.campaign.seats.seat import Role, Seat
from tischrunde.engine import Scene, evolve
from tischrunde.i18n import Name
from tischrunde.registry import ruleset_named
from tischrunde.tabletop.figures.roster import FigureAdded
from tischrunde.tabletop.map.placement import EAST, WEST
from tischrunde.tabletop.setup import ScenePrepared, SceneShown, opening_events

NAME = Name("Am Pass", "At the pass")


def found(
    tmp_path,
    drawing,
    figures,
    ambience=None,
    rules="kerr",
    apart=False,
    master_real=True,
    **scene_fields,
):
    """Gives the page for each role. Everyone throws real dice.

    One player has every character. With `apart` each has a player, whose page is under its mark.
    `scene_fields` may also give another `board`, with walls and doors.
    """
    ruleset, places = ruleset_named(rules), find_marks(drawing)
    scene = Scene(id="pass", name=NAME, board=Board.drawn(drawing), ambience=ambience)
    scene = evolve(scene, **scene_fields)
    events = [*opening_events(ruleset.load_tables()), ScenePrepared(scene), SceneShown(scene.id)]
    for mark, figure in figures.items():
        facing = WEST if figure.creature else EAST
        placed = evolve(figure, id=mark, scene=scene.id, at=places[mark], facing=facing)
        events.append(FigureAdded(placed))

    folder = tmp_path / "data"
    folder.mkdir()
    campaign = Campaign.create(folder / f"prepared{SUFFIX}", ruleset, NAME, events)
    characters = tuple(mark for mark, figure in figures.items() if not figure.creature)
    hands = {mark: (mark,) for mark in characters} if apart else {Role.PLAYER: characters}
    seats = {key: Seat(role=Role.PLAYER, figures=hand) for key, hand in hands.items()}
    seats[Role.GAME_MASTER] = campaign.seats.game_master
    with campaign.store.transaction():
        for seat in seats.values():
            campaign.seats.write(replace(seat, real_dice=master_real or not seat.is_game_master))
    campaign.store.close()
    return {key: f"/t/{seat.token}" for key, seat in seats.items()}


def found_village(tmp_path, *commands):
    """KERR's `Village` after the game master's commands. Gives the page for each role.

    The player is Runa's.
    """
    folder = tmp_path / "data"
    folder.mkdir()
    village = Village("kerr", folder / f"village{SUFFIX}").do(*commands)
    seats = {Role.GAME_MASTER: village.master, Role.PLAYER: village.seats["A"]}
    village.campaign.store.close()
    return {role: f"/t/{village.campaign.seats[seat].token}" for role, seat in seats.items()}


def sit_down(server, prepared, desktop, phone):
    """The game master at a desk in English, and the player on a phone in German."""
    master = desktop(server.url + prepared[Role.GAME_MASTER], "en")
    player = phone(server.url + prepared[Role.PLAYER], "de")
    return master, player
