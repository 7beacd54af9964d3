"""A scene as the map and the page show it, at the table and while it is prepared."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import cycle
from math import sqrt
from string import digits

from tischrunde.engine import PARTY, Attitude, Scene, SideId, World, evolve
from tischrunde.i18n import Language
from tischrunde.tabletop.map.lighting import lights
from tischrunde.tabletop.setup import FIRST_SIDES
from tischrunde.web.hexmap import Lighting, Marker, Token
from tischrunde.web.kit import Node, markdown_node, node
from tischrunde.web.scenes.pictures import picture_style, picture_url
from tischrunde.web.session import PageSession

HOSTILE_LOOKS = range(1, 6)
LOOKS = {Attitude.ALLIED: 6, Attitude.NEUTRAL: 7}

WIDE = 1.3
"""From this width over height, a picture may be cropped to a banner."""


def initials(names: Sequence[str]) -> list[str]:
    """Token labels: G3 for Ghul 3 and Gr for Gropp, but Gh3 and Ga1 if there is a Gargoyle 1.

    Old Tom and Old Meg are OT and OM.
    """
    stems = [name.strip().rstrip(digits).strip() or name.strip() for name in names]
    numbers = [
        name.strip()[len(stem) :].strip()[-2:] for name, stem in zip(names, stems, strict=True)
    ]
    kinds = {stem for stem, number in zip(stems, numbers, strict=True) if number}
    labels, distinct = [], set(stems)
    for stem, number in zip(stems, numbers, strict=True):
        alone = sum(kind[0] == stem[0] for kind in kinds) == 1
        first, *others = stem.split() or [""]
        alike = any(other != stem and other[:2] == stem[:2] for other in distinct)
        letters = first[0] + others[-1][0] if alike and others else stem[:2]
        labels.append((stem[:1] if number and alone else letters) + number)
    return labels


_token_labels = lru_cache(maxsize=64)(initials)


def side_looks(view: World) -> dict[SideId, int]:
    """The number of each side's shape and colour. Hostile sides differ among themselves."""
    # The enemies keep their look, whichever sides a player knows of.
    sides = {**FIRST_SIDES, **view.sides}
    # A player knows only of the sides in sight. They come first, to have one colour for all.
    seen = {*FIRST_SIDES, *(f.side for f in view.on_map if not view.concealed(f))}
    here = {figure.side for figure in view.on_map}
    in_turn = sorted(sides, key=lambda side: (side not in seen, side not in {*seen, *here}))
    hostile = (side for side in in_turn if view.attitude(side) is Attitude.HOSTILE)
    looks = {side: LOOKS.get(view.attitude(side), 0) for side in sides}
    return looks | dict(zip(hostile, cycle(HOSTILE_LOOKS), strict=False)) | {PARTY: 0}


def plain_tokens(session: PageSession, view: World) -> Iterator[Token]:
    """The tokens of the figures on the map, without the details that depend on the rule set."""
    for token in bare_tokens(view, session.say):
        yield evolve(token, picture=picture_url(session, view.figures[token.id].portrait))


def bare_tokens(view: World, say: Language) -> Iterator[Token]:
    """`plain_tokens` without their pictures, whose addresses hold a seat's token."""
    looks = side_looks(view)
    names = tuple([say(figure.name) for figure in view.on_map])
    for figure, name, label in zip(view.on_map, names, _token_labels(names), strict=True):
        yield Token(
            id=figure.id,
            label=label,
            title=name,
            at=figure.hex,
            facing=figure.facing,
            side=looks[figure.side],
            state="" if figure.up else "out",
            mounted=figure.id in view.mounts,
            hidden=figure.hidden,
            asleep=figure.unaware,
        )


def markers(session: PageSession, scene: Scene) -> list[Marker]:
    wares = session.view.tables.wares
    return [Marker(lying.at, session.say(wares.get(lying.item, ""))) for lying in scene.ground]


def fog_rows(session: PageSession, scene: Scene) -> tuple[str, ...]:
    return scene.fog.rows if scene.fog and session.seat.is_game_master else ()


def lighting(view: World, scene: Scene, *, all_seeing: bool) -> Lighting:
    """The light in the shown scene, and unless one sees all, what the party sees of it."""
    shining = tuple(lights(view)) if scene.dark else ()
    if all_seeing or scene.seen is None:
        return Lighting(scene.dark, shining)
    eyes = tuple(at for at, figure in view.standing.items() if figure.side == PARTY)
    return Lighting(scene.dark, shining, scene.seen.now.rows, eyes, scene.sight)


def _font_scale(text: str) -> float:
    """The font scale at which any text fills the same area. A line break wastes 40 letters."""
    return 1 / sqrt(100 + len(text) + 40 * text.count("\n"))


def scene_text(session: PageSession, scene: Scene) -> Node:
    """The scene's name and text, under its picture if that is not the backdrop of a map."""
    title, typed = node("heading", session.say(scene.name), tag="h2"), session.say(scene.text or "")
    words = title, markdown_node(typed) if typed else None
    fit = f"--fit: {_font_scale(typed):.4f}"
    if not (scene.picture or scene.board or typed):
        return node("parchment title-card", title, tag="div")
    if scene.board and typed:  # It lies over the map, so it can be folded away.
        folding = node("", title, tag="summary")
        return node("parchment unfolded", folding, words[1], tag="details", style=fit)
    if scene.picture is None or scene.board:
        return node("parchment scrolls", *words, tag="div", style=fit)
    style = picture_style(session, scene.picture)
    shape = "wide" if scene.picture.aspect >= WIDE else ""
    picture = node(f"illustration {shape}", tag="div", style=style)
    parchment = node("parchment scrolls", *words, tag="div", style=fit)
    return node("illustrated", picture, parchment, tag="div")
