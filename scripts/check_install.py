"""Installs Tischrunde as users do, and runs it away from the checkout and without a network.

It tries a built wheel, with the newest and the oldest libraries that are allowed. It tries
`pip install git+file://…` and the starter too, which both take the last commit.
"""

import json
import lzma
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import urljoin

import psutil
from checking import AWKWARD_NAME, ROOT, fetch, no_internet, require, run, unpack_download

CAMPAIGN = ROOT / "tests/released/format-1/kerr.tischrunde.xz"
ASSET = re.compile(r"""["'(](/[\w./@-]+\.(?:m?js|css|woff2?|ttf))[\\"')?]""")
LIBRARY_TESTS = (
    "tests/browser/test_joining.py",  # Invite's QR code, the pages and their sockets
    "tests/browser/test_lab.py",
    "tests/browser/test_paper.py",
    "tests/browser/test_campaigns.py",  # Uploads, downloads and dates
    "tests/web/test_api.py",
    "tests/web/test_markdown.py",
    "tests/campaign/pictures",
    "tests/cli",  # Tables in the terminal, map files, the search, and starting the server
    "tests/i18n",
    "tests/rulebook/documents",
    "tests/rulebook/spreadsheets",
)
OFFLINE = """
import sys

def refuse(event, arguments):
    if event in ("socket.connect", "socket.sendto") and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    elif event in ("socket.getaddrinfo", "socket.gethostbyname"):
        host = arguments[0]
    else:
        return
    if host not in (None, "127.0.0.1", "::1", "localhost"):
        with open({attempts!r}, "a", encoding="utf-8") as file:
            print(host, file=file)
        raise OSError("no network")

sys.addaudithook(refuse)
"""


class Installation:
    def __init__(self, folder: Path) -> None:
        self.folder, self.attempts = folder, folder / "attempts"
        folder.mkdir()
        self._programs = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
        self.run("uv", "venv", "--python", sys.executable, folder / "venv")
        self.python = self._program("python")
        where = self.run(
            self.python, "-c", "import sysconfig; print(sysconfig.get_path('purelib'))"
        )
        self.packages = Path(where.strip())
        shutil.copytree(ROOT / "examples", folder / "examples")

    def _program(self, name: str) -> str:
        return str(self._programs / name)

    def run(self, *command: str | Path) -> str:
        return run(*command, cwd=self.folder).stdout

    def check(self) -> None:
        # Python reads a .pth file in every process, so the lab's workers are cut off too.
        guard = OFFLINE.format(attempts=str(self.attempts))
        (self.packages / "offline.py").write_text(guard, encoding="utf-8")
        (switch := self.packages / "offline.pth").write_text("import offline\n", encoding="utf-8")
        self._check_files()
        check_table(self._program("tischrunde"), self.folder)
        check_commands(self._program("tischrunde"), self.folder)
        if self.attempts.exists():
            sys.exit(f"It tried to reach:\n{self.attempts.read_text(encoding='utf-8')}")
        switch.unlink()

    def _check_files(self) -> None:
        listed = self.run(
            "git", "-C", ROOT / "src", "ls-tree", "-r", "--name-only", "HEAD", "tischrunde"
        )
        kept = (name for name in listed.splitlines() if (ROOT / "src" / name).exists())
        missing = [name for name in kept if not (self.packages / name).exists()]
        require(not missing, f"These were not installed: {missing}")


def check_commands(program: str | Path, folder: Path, env: Mapping[str, str] = {}) -> None:
    two = ("--fights", "4", "--jobs", "2", "--json")
    fought = run(program, "simulate", "examples/swords.toml", *two, cwd=folder, env=env).stdout
    require(json.loads(fought)["fights"] == 4, f"The lab gave {fought}")
    run(program, "sheet", "examples/hilde.toml", "--pdf", "sheet.pdf", cwd=folder, env=env)
    require((folder / "sheet.pdf").read_bytes().startswith(b"%PDF"), "The sheet is no PDF.")
    (folder / "sheet.pdf").unlink()


def check_table(program: str | Path, folder: Path, env: Mapping[str, str] = {}) -> None:
    data = Path(tempfile.mkdtemp(dir=folder))
    (data / "frozen.tischrunde").write_bytes(lzma.decompress(CAMPAIGN.read_bytes()))
    with subprocess.Popen(
        [program, "--data", data, "--port", "0", "--no-browser"],
        cwd=folder,
        env={**os.environ, **env},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        encoding="utf-8",
    ) as server:
        try:
            links = (line.strip() for line in server.stdout or () if "/host/" in line)
            link = next(links, "")
            require(link, "The table did not start.")
            assets = set(ASSET.findall(fetch(link) + fetch(urljoin(link, "/t/frozen-0"))))
            for sheet in [asset for asset in assets if asset.endswith(".css")]:
                assets.update(ASSET.findall(fetch(urljoin(link, sheet))))
            for asset in assets:
                require(fetch(urljoin(link, asset)), f"{asset} is empty.")
            for wanted in ("hex_map.js", "/fonts/", ".css"):
                require(any(wanted in asset for asset in assets), f"No page loads {wanted}")
        finally:
            children = psutil.Process(server.pid).children()  # A starter's is the table.
            server.terminate()
            for child in children:
                child.terminate()
            psutil.wait_procs(children, timeout=60)


def check_oldest_libraries(site: Installation, wheel: Path) -> None:
    """Run the wheel, and tests that lean on each library, with every lower bound."""
    install, project = ("uv", "pip", "install", "--python", site.python), ROOT / "pyproject.toml"
    site.run(*install, "--resolution", "lowest-direct", "--requirements", project)
    oldest = site.run("uv", "pip", "freeze", "--python", site.python)
    site.run(*install, "--no-deps", wheel)
    site.check()

    (pins := site.folder / "oldest.txt").write_text(oldest, encoding="utf-8")
    # The test tools get these versions too, also if they ask for newer ones.
    site.run(*install, "--overrides", pins, "--group", f"{project}:dev")
    # With CI set, a missing browser fails the tests that would else skip.
    variables = {"CI": "true", "PYTHONPATH": ""}
    pytest = (site.python, "-m", "pytest", "-q", "-p", "no:schemathesis")
    report = run(*pytest, *LIBRARY_TESTS, cwd=ROOT, env=variables)
    print(f"So does the wheel with the oldest libraries: {report.stdout.splitlines()[-1]}")


def check_starter(scratch: Path) -> None:
    """Start a download, and then again without internet: moved, and with a new one over it."""
    unpack_download(folder := scratch / AWKWARD_NAME)
    store = {"XDG_DATA_HOME": str(scratch / "Jörgs Daten")}
    with no_internet(str(scratch / "empty-cache")) as offline:
        starter = folder / "Tischrunde.sh"
        said = run(starter, "--help", cwd=scratch, env=store | offline, status=1).stderr
        require("needs the internet" in said, f"A first start without internet said: {said}")
        run(folder / "Tischrunde.command", "--help", cwd=scratch, env=store)
        installed = {path.name for path in scratch.glob("Jörgs Daten/*/*/lib/*/site-packages/*")}
        require("typst" in installed and "pytest" not in installed, f"It fetched {installed}")

        unpack_download(folder := folder.rename(scratch / f"{AWKWARD_NAME} verschoben"))
        check_table(starter := folder / "Tischrunde.sh", scratch, store | offline)
        check_commands(starter, folder, store | offline)
    print("So does the starter, from a download and then without internet.")


def main() -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        scratch = Path(name)
        site = Installation(scratch / "newest")
        site.run("uv", "build", "--wheel", "--out-dir", "dist", ROOT)
        (wheel,) = (site.folder / "dist").glob("*.whl")
        site.run("uv", "pip", "install", "--python", site.python, wheel, "pip")
        site.check()
        print("The wheel runs the table, the lab and a PDF.", flush=True)

        site.run("uv", "pip", "uninstall", "--python", site.python, "tischrunde")
        site.run(site.python, "-m", "pip", "install", "--no-compile", f"git+{ROOT.as_uri()}")
        site.check()
        print("So does pip's installation from git.", flush=True)

        check_oldest_libraries(Installation(scratch / "oldest"), wheel)
        if os.name != "nt":
            check_starter(scratch)


if __name__ == "__main__":
    main()
