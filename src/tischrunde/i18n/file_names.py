"""Names for the files that leave the table."""

import re

WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9¹²³]", re.IGNORECASE)


def file_name(words: str, ending: str) -> str:
    """Safe in any folder and any header, whatever a user has called the thing."""
    stem = "-".join(re.findall(r"\w+", words))[:60]
    if not stem or WINDOWS_DEVICE.fullmatch(stem):
        stem = f"tischrunde-{stem}".rstrip("-")
    return f"{stem}.{ending}"
