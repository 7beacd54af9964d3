"""Names for downloaded and exported files."""

import re

WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9¹²³]", re.IGNORECASE)


def file_name(words: str, ending: str) -> str:
    """A file name made from a user's text that is safe in any folder and any HTTP header."""
    stem = "-".join(re.findall(r"\w+", words))[:60]
    if not stem or WINDOWS_DEVICE.fullmatch(stem):
        stem = f"tischrunde-{stem}".rstrip("-")
    return f"{stem}.{ending}"
