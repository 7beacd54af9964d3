"""The picture of a ready adventure on the start page."""

from base64 import b64encode
from functools import cache
from io import BytesIO

from PIL import Image

from tischrunde.campaign.adventures.importing import Beginning
from tischrunde.campaign.adventures.package import Package
from tischrunde.i18n import Language
from tischrunde.web.kit import Node, node
from tischrunde.web.lobby.thumbnail import map_thumbnail

SIDE_LENGTH = 720


@cache
def cover(package: Package, say: Language) -> Node:
    """The first picture of its scenes, or else their first map."""
    world = Beginning.of(package, package.file.ruleset.load_tables(), say).world
    pictures = {upload.id: upload.data for upload in package.uploads.values()}
    for scene in world.scenes.values():
        if scene.picture and not scene.board:
            url = f"data:image/jpeg;base64,{_small(pictures[scene.picture.id])}"
            return node("vignette vignette-picture", style=f"background-image: url({url})")
    mapped = next((scene.id for scene in world.scenes.values() if scene.board), None)
    return map_thumbnail(world.replace(shown=mapped), say) if mapped else node("vignette")


def _small(picture: bytes) -> str:
    with Image.open(BytesIO(picture)) as image:
        image.thumbnail((SIDE_LENGTH, SIDE_LENGTH))
        image.save(file := BytesIO(), "JPEG", quality=75)
    return b64encode(file.getvalue()).decode()
