"""Uploaded pictures: converting and saving them, and serving them to a seat."""

import hashlib
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from importlib.util import find_spec
from io import BytesIO
from threading import Lock

import numpy as np
from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

from tischrunde.board import Board, Fog, Picture
from tischrunde.campaign.campaign import Campaign
from tischrunde.campaign.pictures import heic_to_png
from tischrunde.campaign.pictures.masking import masked_picture
from tischrunde.i18n import Refusal
from tischrunde.tabletop.map.pictures import SCENE, TOKEN
from tischrunde.tabletop.map_files.dungeon import MapFile
from tischrunde.tabletop.map_files.universal_vtt import damaged_picture

MAX_MEGABYTES = 40
MAX_BYTES = MAX_MEGABYTES * 10**6
MAX_MEGAPIXELS = 65
"""The limit, which allows for cameras that have a little more than their 64 megapixels."""
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "AVIF")
"""The formats that Pillow reads itself."""
MAX_SIDE_LENGTH = {SCENE: 3072, TOKEN: 256}
MEDIA_TYPE = "image/jpeg"
JPEG_START = b"\xff\xd8"
PARCHMENT = "#e7d8b5"
HEIC_SECONDS = 120

_MASKING = Lock()


@dataclass(frozen=True)
class Upload:
    id: str
    aspect: float
    data: bytes


def too_large() -> Refusal:
    return Refusal(
        "picture-too-large",
        "A picture may have {megabytes} MB and {megapixels} megapixels at most. Scale it down.",
        megabytes=MAX_MEGABYTES,
        megapixels=MAX_MEGAPIXELS,
    )


def prepare(data: bytes, use: str) -> Upload:
    """Convert to an upright JPEG, no larger than needed and without metadata. Thread-safe."""
    if len(data) > MAX_BYTES:
        raise too_large()
    side = MAX_SIDE_LENGTH[use]
    image = _decoded(data, side)
    if use == TOKEN:
        image = ImageOps.fit(image, (side, side), centering=(0.5, 0.05))  # Heads are at the top.
    image.thumbnail((side, side))
    return _flattened(image, use)


def prepare_map_picture(read: MapFile) -> Upload | None:
    """`prepare` for the picture in a map file. It is stretched to fit the squares exactly."""
    if not read.picture:
        return None
    side, frame = MAX_SIDE_LENGTH[SCENE], read.frame
    try:
        image = _decoded(read.picture, side)
    except Refusal as refusal:
        raise damaged_picture() if refusal.code == "no-picture" else _too_fine() from None
    longer = max(frame.width, frame.height)
    square = max(min(side, max(image.size)) // longer, 1)
    size = round(frame.width * square), round(frame.height * square)
    return _flattened(image.resize(size, reducing_gap=2), SCENE)


def _too_fine() -> Refusal:
    return Refusal(
        "picture-too-large",
        "The map’s picture has more than {megapixels} megapixels. "
        "Export it with fewer pixels for each square: 100 are plenty.",
        megapixels=MAX_MEGAPIXELS,
    )


def _flattened(image: Image.Image, use: str) -> Upload:
    flat = Image.new("RGB", image.size, PARCHMENT)
    flat.paste(image, mask=image if image.mode == "RGBA" else None)
    encoded = _encoded(flat)
    return Upload(id_of(encoded, use), flat.width / flat.height, encoded)


def prepare_once(data: bytes, use: str) -> Upload:
    """`prepare`, but a picture that is prepared already stays as it is, since encoding blurs it."""
    prepared = prepare(data, use)
    if not data.startswith(JPEG_START):
        return prepared
    with Image.open(BytesIO(data)) as given, Image.open(BytesIO(prepared.data)) as made:
        bare = all(str(key).startswith("jfif") for key in given.info)
        ready = bare and (given.mode, given.size) == (made.mode, made.size)
    return Upload(id_of(data, use), prepared.aspect, data) if ready else prepared


def id_of(data: bytes, use: str) -> str:
    return f"{use}-{hashlib.sha256(data).hexdigest()[:32]}"


def _decoded(data: bytes, side: int) -> Image.Image:
    """The picture upright and in RGB or RGBA. It is copied only if need be, as it may be huge.

    A JPEG may come smaller, but not below `side` pixels.
    """
    try:
        with _opened(data, side) as opened:
            if opened.width * opened.height > MAX_MEGAPIXELS * 10**6:
                raise too_large()
            opened.draft(None, (side, side))
            opened.load()
            ImageOps.exif_transpose(opened, in_place=True)
            image = _in_srgb(opened)
            mode = "RGBA" if image.has_transparency_data else "RGB"
            return image if image.mode == mode else image.convert(mode)
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise too_large() from None
    except (OSError, ValueError, SyntaxError, RuntimeError, subprocess.SubprocessError):
        raise Refusal(
            "no-picture",
            "That file is no picture, or is damaged. Use JPEG, PNG, WebP, HEIC, AVIF, GIF or BMP.",
        ) from None


def _opened(data: bytes, side: int) -> Image.Image:
    try:
        return Image.open(BytesIO(data), formats=FORMATS)
    except UnidentifiedImageError:
        if data[4:8] != b"ftyp":  # How a HEIC file begins.
            raise
    if not find_spec("pi_heif"):
        raise Refusal(
            "no-heic",
            "This Python for Windows on ARM cannot read HEIC photos. "
            "Use a JPEG, or start with Tischrunde.cmd.",
        )
    # -P keeps the program's neighbours from hiding modules of the same name.
    command = [sys.executable, "-P", heic_to_png.__file__, str(MAX_MEGAPIXELS * 10**6), str(side)]
    done = subprocess.run(command, input=data, capture_output=True, timeout=HEIC_SECONDS)
    if done.returncode == heic_to_png.TOO_LARGE:
        raise too_large()
    done.check_returncode()
    return Image.open(BytesIO(done.stdout), formats=["PNG"])


def _in_srgb(image: Image.Image) -> Image.Image:
    if image.mode == "I;16":  # Pillow's own conversion makes all above 255 white.
        levels = np.asarray(image)
        grey = Image.fromarray((levels >> 8).astype(np.uint8))
        if (clear := image.info.get("transparency")) is not None:
            grey.putalpha(Image.fromarray(levels != clear))
        return grey
    if (profile := image.info.get("icc_profile")) and image.mode in ("RGB", "RGBA", "CMYK"):
        mode = "RGBA" if image.has_transparency_data else "RGB"
        source = image if image.mode == "CMYK" else image.convert(mode)
        with suppress(ImageCms.PyCMSError):  # Browsers pass over a broken profile too.
            srgb = ImageCms.createProfile("sRGB")
            return (
                ImageCms.profileToProfile(source, BytesIO(profile), srgb, outputMode=mode) or image
            )
    return image


def save_picture(campaign: Campaign, upload: Upload) -> None:
    """Save a picture in the campaign. It stays until `clear_unused` finds no use for it."""
    statement = "INSERT OR IGNORE INTO pictures VALUES (?, ?, ?)"
    campaign.store.save(statement, upload.id, MEDIA_TYPE, upload.data)


@dataclass(frozen=True)
class ServedPicture:
    """A picture for one seat. `content` is slow under fog, and safe in any thread."""

    _data: bytes
    _under: tuple[Picture, Board, Fog, bool] | None = None

    def content(self) -> bytes:
        if self._under is None:
            return self._data
        # All screens ask at once, and those that wait find the first one's result.
        with _MASKING:
            return _fogged(self._data, *self._under)


def picture_for(campaign: Campaign, seat: str, picture_id: str) -> ServedPicture | None:
    """A picture, if the seat's view holds it."""
    view, under = campaign.view(seat), None
    scene = next(
        (s for s in view.scenes.values() if s.picture and s.picture.id == picture_id), None
    )
    if scene is None:
        on_token = any(figure.portrait == picture_id for figure in view.figures.values())
        if not (on_token and picture_id.startswith(TOKEN)):
            return None
    elif scene.picture and scene.fog and not campaign.seats[seat].is_game_master:
        under = scene.picture, scene.map, scene.fog, scene.flat_topped
    data = campaign.store.picture(picture_id)
    return ServedPicture(data, under) if data else None


@lru_cache(maxsize=4)
def _fogged(data: bytes, picture: Picture, board: Board, fog: Fog, flat_topped: bool) -> bytes:
    return _encoded(masked_picture(_unpacked(data), picture, board, fog, flat_topped=flat_topped))


@lru_cache(maxsize=1)
def _unpacked(data: bytes) -> Image.Image:
    """Each step of the party masks the same picture anew."""
    with Image.open(BytesIO(data), formats=FORMATS) as image:
        return image.convert("RGB")


def _encoded(image: Image.Image) -> bytes:
    file = BytesIO()
    image.save(file, "JPEG", quality=85)
    return file.getvalue()
