"""A scene as the map and the page show it, at the table and while it is prepared."""

from collections.abc import Iterator, Sequence
from string import digits

from tischrunde.engine import Scene, World
from tischrunde.web.hexmap import Marker, Token
from tischrunde.web.kit import Node, node
from tischrunde.web.scenes.pictures import picture_url
from tischrunde.web.sitting import Sitting


def initials(names: Sequence[str]) -> list[str]:
    """G3 for Ghul 3 and Gr for Gropp, but Gh3 and Ga1 once there is a Gargoyle 1."""
    stems = [name.strip().rstrip(digits).strip() or name.strip() for name in names]
    numbers = [
        name.strip()[len(stem) :].strip()[-2:] for name, stem in zip(names, stems, strict=True)
    ]
    kinds = {stem for stem, number in zip(stems, numbers, strict=True) if number}
    labels = []
    for stem, number in zip(stems, numbers, strict=True):
        alone = sum(kind[0] == stem[0] for kind in kinds) == 1
        labels.append(stem[: 1 if number and alone else 2] + number)
    return labels


def plain_tokens(sitting: Sitting, view: World) -> Iterator[Token]:
    """The figures on the map, without what only a rule set can say of them."""
    sides = list(view.sides)
    names = [sitting.say(figure.name) for figure in view.on_map]
    for figure, name, label in zip(view.on_map, names, initials(names), strict=True):
        yield Token(
            id=figure.id,
            label=label,
            title=name,
            at=figure.hex,
            facing=figure.facing,
            side=sides.index(figure.side),
            state="" if figure.up else "out",
            hidden=figure.hidden,
            picture=picture_url(sitting, figure.portrait),
        )


def markers(sitting: Sitting, scene: Scene) -> list[Marker]:
    wares = sitting.view.tables.wares
    return [Marker(lying.at, sitting.say(wares.get(lying.item, ""))) for lying in scene.ground]


def veil(sitting: Sitting, scene: Scene) -> tuple[str, ...]:
    return scene.fog.rows if scene.fog and sitting.seat.is_game_master else ()


def parchment(sitting: Sitting, scene: Scene) -> Node:
    """Name and text, under the picture if there is no map to lie on it."""
    words = node("heading", sitting.say(scene.name), tag="h2"), sitting.say(scene.text or "")
    if not (scene.picture or scene.board or words[1]):
        return node("parchment title-card", words[0], tag="div")
    if scene.picture is None or scene.board:
        return node("parchment", *words, tag="div")
    url = picture_url(sitting, scene.picture.id)
    style = f"background-image: url({url}); aspect-ratio: {scene.picture.aspect}"
    picture = node("illustration", tag="div", style=style)
    return node("parchment illustrated", picture, *words, tag="div")
