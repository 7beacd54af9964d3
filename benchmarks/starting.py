"""From starting the table until it has sent its first page, against the first release."""

import os
import re
import shutil
import sys
from http.cookiejar import CookieJar
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import monotonic
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from benchmarks.fights import Row
from benchmarks.moves import released_battle
from benchmarks.release import RELEASE, released_python
from benchmarks.serving import PATIENCE_SECONDS, serving

ROUNDS = 21


def first_page(python: str | Path, data: Path) -> tuple[float, float]:
    """The seconds until the link that the table prints has given its page, and the processor's."""
    browser = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))
    browser.addheaders = [("Accept-Language", "de")]
    began = monotonic()
    with serving(data, python) as server:
        link = re.findall(r"http://\S+/host/\S+", server.output)[0]
        browser.open(link, timeout=PATIENCE_SECONDS).read()
        return monotonic() - began, server.processor_seconds


def compared(work: str, template: Path) -> Row:
    """The versions start in turns, each on its own copy of the data folder."""
    with TemporaryDirectory() as scratch:
        copies = {
            python: shutil.copytree(template, Path(scratch) / str(number))
            for number, python in enumerate((released_python(), Path(sys.executable)))
        }
        rounds = [[first_page(*start) for start in copies.items()] for _ in range(1 + ROUNDS)]
    # The first round compiles the modules and updates the files' format.
    (then, then_used), (now, used) = (
        map(median, zip(*times, strict=True)) for times in zip(*rounds[1:], strict=True)
    )
    measured = (
        f"{now / then:.2f} ×: {now:.2f} s against {then:.2f} s "
        f"({used / then_used:.2f} × in processor time)"
    )
    return f"{work}, against {RELEASE}", measured, "1 ×", now <= then


def measure() -> list[Row]:
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with TemporaryDirectory() as empty, TemporaryDirectory() as scratch:
        released_battle(played := Path(scratch) / "played")
        return [
            compared("Starting the table to its first page", Path(empty)),
            compared("The same with a campaign to open", played),
        ]
