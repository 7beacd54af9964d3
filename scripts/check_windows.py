"""Runs the last commit under Wine, as a game master on Windows would.

It skips where a tool is missing. Arguments go to pytest there, in place of the usual tests.
"""

import json
import os
import re
import shutil
import socket
import struct
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from urllib.request import Request

from checking import (
    AWKWARD_NAME,
    PATIENCE_SECONDS,
    direct,
    fetch,
    no_internet,
    require,
    unpack_download,
)
from playwright.sync_api import Page, sync_playwright
from wine import PYTHON_PATH, Wine, missing_tools, windows

from tischrunde.version import VERSION

STARTER = ("cmd", "/c", "Tischrunde.cmd")
TESTS = (
    "tests/campaign/storage",
    "tests/durability",
    "tests/campaign/pictures",
    "tests/platforms/test_file_systems.py",
    "tests/web/hosting",
)
BROWSER = os.environ.get("TISCHRUNDE_BROWSER", "chromium")
QUIET = (
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-sync",
    "--disable-background-networking",
    "--disable-component-update",
)
NOTE_LINK = "import sys\nwith open('C:/opened', 'a') as file: print(sys.argv[1], file=file)"
"""Stands in for Windows' browser."""
INSTALLER = r"""@mkdir "%UV_UNMANAGED_INSTALL%"
@copy C:\uv\bin\uv.exe "%UV_UNMANAGED_INSTALL%"
"""
"""Stands in for PowerShell running uv's installer."""
MAX_MOVES = 3000


class Laptop:
    def __init__(self, wine: Wine) -> None:
        self.wine, self.folder = wine, wine.drive / "Downloads" / AWKWARD_NAME
        unpack_download(self.folder)
        (wine.drive / "browser.py").write_text(NOTE_LINK, encoding="utf-8")
        (wine.drive / "stand-ins").mkdir()
        (wine.drive / "stand-ins/powershell.cmd").write_text(INSTALLER, "ascii", newline="\r\n")
        wine.env["BROWSER"] = "C:/Python/python.exe C:/browser.py %s"
        wine.env["WINEPATH"] = rf"C:\stand-ins;{PYTHON_PATH}"

    def start(self, *arguments: str, **options: Any) -> subprocess.CompletedProcess[str]:
        return self.wine.run(*STARTER, *arguments, cwd=self.folder, **options)

    def opened_links(self) -> list[str]:
        note = self.wine.drive / "opened"
        return note.read_text(encoding="utf-8").split() if note.exists() else []

    def fetched(self) -> list[Path]:
        return list(self.wine.drive.glob("users/*/AppData/Local/tischrunde-starter/*"))

    @contextmanager
    def running_table(self) -> Iterator[str]:
        """The game master's link. The block must end the table, and the window then close."""
        window = subprocess.Popen(
            ("wine", *STARTER, "--seed", "1"),
            cwd=self.folder,
            env={**os.environ, **self.wine.env},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )
        watchdog = threading.Timer(PATIENCE_SECONDS, self.wine.shut_down)
        watchdog.daemon = True
        watchdog.start()
        lines = iter(window.stdout or ())
        shown: list[str] = []
        reader = threading.Thread(target=shown.extend, args=(lines,), daemon=True)
        try:
            for line in lines:
                shown.append(line)
                if "/host/" in line or "reason is above" in line:
                    break
            require(shown and "/host/" in shown[-1], "The table did not start.")
            link = shown[-1].strip()
            reader.start()
            yield link
            # Nobody presses a key, so a window that waits for one runs out of time.
            require(window.wait(120) == 0, "The window did not close quietly.")
        except BaseException:
            print("The window showed:\n", *shown, sep="", file=sys.stderr)
            raise
        finally:
            watchdog.cancel()


class Api:
    def __init__(self, table_link: str) -> None:
        self._site, self._token = table_link.split("/t/")

    def __call__(self, path: str, body: object = None) -> Any:
        data = None if body is None else json.dumps(body).encode()
        headers = {"Authorization": f"Bearer {self._token}"}
        with direct.open(Request(f"{self._site}/api{path}", data, headers), timeout=60) as answer:
            return json.load(answer)

    def fight(self) -> int:
        """Take the table's proposals until the fight is over, and return how many."""
        for moves in range(MAX_MOVES):
            if moves and not self("/view")["world"]["fight"]:
                return moves
            pending = self("/pending")
            if pending["requests"]:
                asked = pending["requests"][0]
                choice = {"answer": asked["options"][0]["key"]} if asked.get("options") else {}
                self(f"/requests/{asked['id']}", choice)
                continue
            due = [f"/figures/{figure}/offers" for figure in pending["waiting_for"]]
            offers = self(next(iter(due if moves else ()), "/offers"))["offers"]
            self("/commands", {"command": next(o["command"] for o in offers if not o["refusal"])})
        sys.exit("The fight did not end.")


def passed(what: str) -> None:
    print(f"Under Wine: {what}", flush=True)


def check_first_start(laptop: Laptop) -> None:
    wine = laptop.wine
    (alone := wine.drive / "Temp1_tischrunde.zip").mkdir()
    shutil.copy(laptop.folder / "Tischrunde.cmd", alone)
    said = wine.run(*STARTER, cwd=alone, status=1).stderr
    require("Unpack the whole ZIP" in said and "any key" in said, f"In a zip file it said: {said}")

    said = laptop.start(typed="n\r\n", status=1).stderr
    require("astral.sh/uv/install.ps1" in said and "Nothing was installed" in said, said)
    require(not laptop.fetched(), "Declining uv left something behind.")
    with no_internet(r"C:\empty-cache") as offline:
        said = laptop.start(typed="j\r\n", env=offline, status=1).stderr
    require("Fetching" in said and "needs the internet" in said and "any key" in said, said)
    passed("the starter says to unpack, asks about uv, and says that it needs the internet.")

    said = laptop.start("--version").stdout
    require(said.strip() == f"tischrunde {VERSION}", f"--version said: {said}")
    installed = {path.name for place in laptop.fetched() for path in place.glob("Lib/*/*")}
    require("typst" in installed and "pytest" not in installed, f"It fetched {installed}")
    said = laptop.start("--port", "none", status=2).stderr
    require("stopped with an error" in said and "any key" in said, f"On an error it said: {said}")
    passed("it fetches no test tools, tells its version, and waits after an error.")


def check_commands(laptop: Laptop) -> None:
    two = ("--fights", "20", "--jobs", "2", "--json")
    fought = json.loads(laptop.start("simulate", r"examples\swords.toml", *two).stdout)
    require(fought["fights"] == 20, f"The lab gave {fought}")
    laptop.start("sheet", r"examples\hilde.toml", "--pdf", "Bogen für Hilde.pdf")
    pdf = (laptop.folder / "Bogen für Hilde.pdf").read_bytes()
    require(pdf.startswith(b"%PDF"), "The sheet is no PDF.")
    passed("a simulation on two processes, and a PDF.")


def click(page: Page, *names: str) -> None:
    for name in names:
        page.wait_for_function("window.did_handshake")
        page.get_by_role("button", name=name, exact=True).first.click()


def abort_connections(link: str) -> None:
    """Reset connections before the table can accept them, as a phone that goes to sleep does."""
    for _ in range(200):
        with socket.create_connection(("127.0.0.1", urlsplit(link).port or 80), 60) as phone:
            phone.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))


def check_table(laptop: Laptop, page: Page) -> None:
    manage = "Rename, export, restore or delete"
    with laptop.running_table() as link:
        page.goto(link)
        click(page, "Start the skirmish")
        page.wait_for_url("**/t/*")
        api = Api(page.url)
        before = api("/view")["world"]
        page.goto(link)
        click(page, manage, "Back up now")
        page.get_by_text("The present state is backed up.").wait_for()
        moves = api.fight()
        require(api("/view")["world"]["figures"] != before["figures"], "The fight left no trace.")
        click(page, manage, "Restore")
        page.get_by_text("The campaign is as it was").wait_for()
        require(api("/view")["world"] == before, "The restore did not bring the skirmish back.")
        passed(f"a table, a backup, a fight of {moves} moves through the API, a restore.")

        abort_connections(link)
        require("Tischrunde" in fetch(link), "Aborted connections stopped the table.")
        laptop.start()
        require(laptop.opened_links() == [link, link], f"It opened {laptop.opened_links()}")
        click(page, "Quit", "Quit Tischrunde")
    passed("it outlasts aborted connections, a second double click opens it, and Quit closes it.")


def run_tests(laptop: Laptop, selection: list[str]) -> None:
    """In a .venv, as a developer has it."""
    wine, uv = laptop.wine, r"C:\uv\bin\uv.exe"
    wine.run(uv, "sync", "--frozen", "--no-editable", cwd=laptop.folder)
    pytest = (r".venv\Scripts\python.exe", "-m", "pytest", "-q", "-n0", *selection)
    report = wine.run(*pytest, cwd=laptop.folder).stdout
    require(re.search(r"\d+ passed", report), report)
    passed(f"pytest {' '.join(selection)}\n{report}")


def main() -> None:
    if missing := missing_tools() + ([] if shutil.which(BROWSER) else [BROWSER]):
        print(f"Skipped the check under Wine: {', '.join(missing)} not found.")
        return
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
        windows(Path(scratch) / "wine") as wine,
    ):
        laptop = Laptop(wine)
        check_first_start(laptop)
        laptop.folder = laptop.folder.rename(wine.drive / f"{AWKWARD_NAME} verschoben")
        with no_internet(r"C:\empty-cache") as offline, sync_playwright() as playwright:
            online, wine.env = wine.env, {**wine.env, **offline}
            print("From here on the folder is moved, and there is no internet.", flush=True)
            check_commands(laptop)
            browser = playwright.chromium.launch(executable_path=shutil.which(BROWSER), args=QUIET)
            page = browser.new_page(locale="en")
            page.set_default_timeout(120_000)
            check_table(laptop, page)
            wine.env = online
        run_tests(laptop, sys.argv[1:] or list(TESTS))


if __name__ == "__main__":
    main()
