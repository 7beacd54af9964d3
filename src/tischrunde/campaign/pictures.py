"""Uploaded pictures: making them fit to keep, and what a seat may get of them."""

import hashlib
import math
from dataclasses import dataclass
from functools import lru_cache
from io import BytesIO

from PIL import Image, ImageDraw, ImageOps

from tischrunde.board import Fog, Picture
from tischrunde.board.fog import CLEAR
from tischrunde.campaign.ledger import Ledger
from tischrunde.tabletop.picturing import SCENE, TOKEN
from tischrunde.wording import Refusal

MOST_MEGABYTES = 25
MOST_BYTES = MOST_MEGABYTES * 10**6
MOST_MEGAPIXELS = 50
LONGEST_SIDE = {SCENE: 3072, TOKEN: 256}
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP")
MEDIA_TYPE = "image/jpeg"
PARCHMENT, NIGHT = "#e7d8b5", "#2a251d"


@dataclass(frozen=True)
class Upload:
    id: str
    aspect: float
    data: bytes


def too_large() -> Refusal:
    return Refusal(
        "picture-too-large",
        "A picture may have {megabytes} MB and {megapixels} megapixels at most. Scale it down.",
        megabytes=MOST_MEGABYTES,
        megapixels=MOST_MEGAPIXELS,
    )


def prepare(data: bytes, use: str) -> Upload:
    """Upright, no larger than needed, and without the camera's notes. Safe in any thread."""
    if len(data) > MOST_BYTES:
        raise too_large()
    side = LONGEST_SIDE[use]
    try:
        with Image.open(BytesIO(data), formats=FORMATS) as opened:
            if opened.width * opened.height > MOST_MEGAPIXELS * 10**6:
                raise too_large()
            opened.draft(None, (side, side))
            image = ImageOps.exif_transpose(opened).convert("RGBA")
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise too_large() from None
    except (OSError, ValueError, SyntaxError):
        raise Refusal(
            "no-picture", "That file is no picture, or is damaged. Use JPEG, PNG, WebP, GIF or BMP."
        ) from None
    if use == TOKEN:
        image = ImageOps.fit(image, (side, side), centering=(0.5, 0.05))  # Heads are at the top.
    image.thumbnail((side, side))
    flat = Image.new("RGB", image.size, PARCHMENT)
    flat.paste(image, mask=image)
    encoded = _encoded(flat)
    name = f"{use}-{hashlib.sha256(encoded).hexdigest()[:32]}"
    return Upload(name, flat.width / flat.height, encoded)


def keep(campaign: Ledger, upload: Upload) -> None:
    """Pictures are never deleted, since an undo may want one back."""
    with campaign.store.transaction():
        campaign.store.execute(
            "INSERT OR IGNORE INTO pictures VALUES (?, ?, ?)", upload.id, MEDIA_TYPE, upload.data
        )


@dataclass(frozen=True)
class Handed:
    """A picture for one seat. `content` is slow under fog, and safe in any thread."""

    _data: bytes
    _under: tuple[Picture, Fog] | None = None

    def content(self) -> bytes:
        return _fogged(self._data, *self._under) if self._under else self._data


def picture_for(campaign: Ledger, seat: str, picture_id: str) -> Handed | None:
    """Nothing, unless the seat's view holds that picture."""
    view, under = campaign.view(seat), None
    scene = next(
        (s for s in view.scenes.values() if s.picture and s.picture.id == picture_id), None
    )
    if scene is None:
        on_token = any(figure.portrait == picture_id for figure in view.figures.values())
        if not (on_token and picture_id.startswith(TOKEN)):
            return None
    elif scene.picture and scene.fog and not campaign.seats[seat].is_game_master:
        under = scene.picture, scene.fog
    row = campaign.store.execute("SELECT data FROM pictures WHERE id = ?", picture_id).fetchone()
    return Handed(row[0], under) if row else None


@lru_cache(maxsize=4)
def _fogged(data: bytes, picture: Picture, fog: Fog) -> bytes:
    """Only the clear hexes are copied, so what lies beyond the board's edge stays dark too."""
    with Image.open(BytesIO(data), formats=FORMATS) as image:
        width = image.width / picture.across
        radius = width / math.sqrt(3)
        mask = Image.new("1", image.size)
        pen = ImageDraw.Draw(mask)
        for row, symbols in enumerate(fog.rows):
            y = radius * (1 + 1.5 * row) - picture.top * width
            for column, symbol in enumerate(symbols):
                if symbol == CLEAR:
                    x = (column + 0.5 + row % 2 / 2 - picture.left) * width
                    pen.regular_polygon((x, y, radius), 6, rotation=30, fill=1)
        night = Image.new("RGB", image.size, NIGHT)
        night.paste(image, mask=mask)
    return _encoded(night)


def _encoded(image: Image.Image) -> bytes:
    file = BytesIO()
    image.save(file, "JPEG", quality=85)
    return file.getvalue()
