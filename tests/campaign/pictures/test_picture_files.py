"""What cameras and drawing programs write is kept as it looks."""

import struct
import zlib
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image, ImageCms, ImageColor

from tischrunde.campaign.pictures import uploads
from tischrunde.i18n import Refusal
from tischrunde.tabletop.map.pictures import SCENE, TOKEN

HEIC = Path(__file__).with_name("red-over-blue.heic").read_bytes()
"""Stored 128 wide and 64 high, with the note that the camera lay on its side."""
RED, BLUE, GREY = (200, 30, 30), (30, 30, 200), (64, 64, 64)
PARCHMENT = ImageColor.getrgb(uploads.PARCHMENT)


def saved(image, kind, **options):
    image.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def png_16(colour_type, *samples, clear=None):
    """16 by 16 pixels of one colour, with 16 bits for each sample."""

    def chunk(name, data):
        return struct.pack(">I", len(data)) + name + data + zlib.crc32(name + data).to_bytes(4)

    row = b"\0" + struct.pack(f">{len(samples)}H", *samples) * 16
    return (
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR", struct.pack(">IIBBBBB", 16, 16, 16, colour_type, 0, 0, 0))
        + (chunk(b"tRNS", clear.to_bytes(2)) if clear else b"")
        + chunk(b"IDAT", zlib.compress(row * 16))
        + chunk(b"IEND", b"")
    )


def plain(mode, kind, **options):
    return saved(Image.new("RGB", (16, 16), RED).convert(mode), kind, **options)


def red_and_blue_swapped():
    """A colour profile under which stored red shows as blue."""
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    return srgb.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")


def kept(data, use=SCENE):
    return Image.open(BytesIO(uploads.prepare(data, use).data))


FILES = {
    "grey-16": (lambda: png_16(0, 0x4000), GREY),
    "grey-16-clear": (lambda: png_16(0, 0x4000, clear=0x4000), PARCHMENT),
    "grey-16-nearly-clear": (lambda: png_16(0, 0x4000, clear=0x4001), GREY),
    "grey-alpha-16": (lambda: png_16(4, 0x4000, 0xFFFF), GREY),
    "grey-alpha-16-clear": (lambda: png_16(4, 0x4000, 0), PARCHMENT),
    "rgb-16": (lambda: png_16(2, 0xC800, 0x1E00, 0x1E00), RED),
    "rgba-16": (lambda: png_16(6, 0xC800, 0x1E00, 0x1E00, 0xFFFF), RED),
    "one-bit": (lambda: saved(Image.new("1", (16, 16)), "PNG"), (0, 0, 0)),
    "palette-clear": (lambda: saved(Image.new("P", (16, 16)), "GIF", transparency=0), PARCHMENT),
    "cmyk": (lambda: plain("CMYK", "JPEG"), RED),
    "avif": (lambda: plain("RGB", "AVIF"), RED),
    "avif-clear": (lambda: saved(Image.new("RGBA", (16, 16)), "AVIF"), PARCHMENT),
    "profile": (lambda: plain("RGB", "JPEG", icc_profile=red_and_blue_swapped()), BLUE),
    "profile-alpha": (lambda: plain("RGBA", "PNG", icc_profile=red_and_blue_swapped()), BLUE),
    "broken-profile": (lambda: plain("RGB", "JPEG", icc_profile=b"none"), RED),
}


@pytest.mark.parametrize(("make", "colour"), FILES.values(), ids=FILES)
def test_a_picture_keeps_its_colour(make, colour):
    assert kept(make()).getpixel((8, 8)) == pytest.approx(colour, abs=5)


def test_a_phones_heic_is_read_and_turned_once():
    image = kept(HEIC)
    assert image.size == (64, 128)
    assert image.getpixel((32, 16)) == pytest.approx(RED, abs=8)
    assert image.getpixel((32, 112)) == pytest.approx(BLUE, abs=8)


@pytest.mark.parametrize("size", [(8160, 6144), (9280, 6944)])
def test_a_photo_that_is_sold_as_50_or_64_megapixels_loads(size):
    image = kept(saved(Image.new("L", size, 64), "JPEG"), TOKEN)
    assert (image.size, image.getpixel((8, 8))) == ((256, 256), GREY)


@pytest.mark.parametrize("whole", [HEIC, plain("RGB", "AVIF")], ids=["heic", "avif"])
def test_a_file_that_is_cut_short_is_called_damaged(whole):
    for length in range(0, len(whole) - 10, 130):
        with pytest.raises(Refusal, match="damaged"):
            uploads.prepare(whole[:length], SCENE)


@pytest.mark.parametrize("mode", ["I", "F"])
def test_a_tiff_of_measurements_is_refused_with_the_formats_that_work(mode):
    with pytest.raises(Refusal, match="Use JPEG, PNG"):
        uploads.prepare(plain(mode, "TIFF"), SCENE)


def test_a_heic_that_crashes_its_decoder_is_only_refused():
    with pytest.raises(Refusal, match="damaged"):
        uploads.prepare(HEIC.replace(b"Exif", b"Ex\xbdf", 1), SCENE)


def test_a_heic_of_too_many_pixels_is_called_too_large(monkeypatch):
    monkeypatch.setattr(uploads, "MAX_MEGAPIXELS", 0)
    with pytest.raises(Refusal, match="Scale it down"):
        uploads.prepare(HEIC, SCENE)
