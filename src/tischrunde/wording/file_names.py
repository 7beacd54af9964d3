"""Names for the files that leave the table."""

import re


def file_name(words: str, ending: str) -> str:
    """Safe in any folder and any header, whatever a user has called the thing."""
    stem = "-".join(re.findall(r"\w+", words))[:60]
    return f"{stem or 'tischrunde'}.{ending}"
