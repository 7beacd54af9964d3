"""A dark dungeon of four rooms, with Runa and her torch just inside its pillared hall."""

import shapely

from tests.tabletop.village import village_events
from tischrunde.board import Door, Fog, Material
from tischrunde.board.plans import dug_out
from tischrunde.campaign import Campaign
from tischrunde.campaign.library import SUFFIX
from tischrunde.engine import FOES, Scene, evolve
from tischrunde.engine.objects import Container, Exit, Lamp, Pin, Trap
from tischrunde.engine.scene import Look
from tischrunde.hexes import Hex, Point, Segment, centre
from tischrunde.i18n import Name
from tischrunde.registry import ruleset_named
from tischrunde.tabletop.figures.roster import FigureAdded
from tischrunde.tabletop.map.fog import MAX_SIGHT
from tischrunde.tabletop.map.placement import Place
from tischrunde.tabletop.setup import ScenePrepared, SceneShown, SideNamed, opening_events

NAME = Name("Das Hügelgrab", "The barrow")
ROOMS = (
    (0.75, 1.3, 5.75, 6.5),
    (5.75, 3.8, 8.75, 4.8),
    (8.75, 0.45, 15.75, 7.4),
    (11.75, 7.4, 12.75, 9.95),
    (8.75, 9.95, 15.75, 12.6),
    (2.75, 6.5, 3.75, 8.25),
    (0.75, 8.25, 5.75, 12.6),
)
PILLARS = (Hex.at(10, 3), Hex.at(13, 3), Hex.at(11, 6), Hex.at(14, 6))
RUNA = Hex.at(10, 5)


def span(ax, ay, bx, by):
    return Segment(Point(ax, ay), Point(bx, by))


DOORS = (
    Door(id="west", span=span(8.75, 3.8, 8.75, 4.8), open=True),
    Door(id="iron", span=span(11.75, 7.4, 12.75, 7.4), locked=True, material=Material.METAL),
    Door(id="secret", span=span(2.75, 6.5, 3.75, 6.5), secret=True),
    Door(id="bars", span=span(11.75, 9.95, 12.75, 9.95), see_through=True),
)
FIXTURES = (
    Container(id="chest", at=Hex.at(12, 2)),
    Trap(id="trap", at=Hex.at(12, 7)),
    Lamp(id="brazier", at=Hex.at(3, 12), radius=3),
    Exit(id="stairs", at=Hex.at(1, 6)),
    Pin(id="one", at=Hex.at(1, 2), number=1),
    Pin(id="two", at=Hex.at(15, 2), number=2),
)


def dungeon(**changes):
    floor = shapely.union_all([shapely.box(*room) for room in ROOMS])
    for pillar in PILLARS:
        floor -= shapely.Point(centre(pillar)).buffer(0.4, quad_segs=3)
    board = dug_out(18, 16, [floor], DOORS)
    scene = Scene(id="barrow", name=NAME, board=board, look=Look.MASONRY, dark=True)
    fixtures = {thing.id: thing for thing in FIXTURES}
    return evolve(
        scene, fixtures=fixtures, **{"fog": Fog.over(board), "sight": MAX_SIGHT} | changes
    )


def found(tmp_path, scene):
    """Gives the campaign, and the pages of the game master and of Runa's player."""
    ruleset = ruleset_named("kerr")
    tables = ruleset.load_tables()
    runa, pim = (e.added for e in village_events(ruleset) if isinstance(e, FigureAdded))
    ghoul = evolve(ruleset.creature(tables, "ghoul"), id="G", side=FOES, unaware=True)
    figures = (
        evolve(runa, at=Hex.at(3, 5), lit="torch", items={"torch": 1}),
        evolve(pim, at=Hex.at(2, 5)),
        evolve(ghoul, at=Hex.at(10, 13)),
    )
    events = [
        *opening_events(tables),
        SideNamed(FOES, Name("Ghule", "Ghouls")),
        ScenePrepared(scene),
        SceneShown(scene.id),
        *(FigureAdded(evolve(figure, scene=scene.id)) for figure in figures),
    ]
    (folder := tmp_path / "data").mkdir()
    campaign = Campaign.create(folder / f"barrow{SUFFIX}", ruleset, NAME, events)
    master, player = campaign.seats.game_master, campaign.seating.join()
    campaign.seating.claim(player.id, runa.id)
    for figure, at in ((pim, Hex.at(3, 4)), (runa, RUNA), (pim, Hex.at(7, 5))):
        campaign.submit(master.id, Place(figure.id, at))
    return campaign, f"/t/{master.token}", f"/t/{player.token}"
