"""A program that turns the HEIC file on its input into an upright PNG on its output.

It has a process of its own because some damaged files crash the decoder, and any player can upload
one. Its arguments are the most pixels to accept and the shortest side that is needed.
"""

import sys
from io import BytesIO

from PIL import Image

TOO_LARGE = 3


def main(max_pixels: int, side: int) -> int:
    from pi_heif import register_heif_opener  # type: ignore[import-untyped]

    register_heif_opener()
    Image.MAX_IMAGE_PIXELS = None
    with Image.open(BytesIO(sys.stdin.buffer.read()), formats=["HEIF"]) as image:
        if image.width * image.height > max_pixels:
            return TOO_LARGE
        smaller = image.reduce(max(1, min(image.size) // side))
    smaller.info.pop("exif", None)
    smaller.save(png := BytesIO(), "PNG", compress_level=0)
    sys.stdout.buffer.write(png.getvalue())
    return 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
