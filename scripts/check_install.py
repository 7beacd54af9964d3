"""Installs Tischrunde as users do, and runs it away from the checkout and without a network.

It tries a built wheel, and then `pip install git+file://…`, which takes the last commit.
"""

import json
import lzma
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import ProxyHandler, build_opener

ROOT = Path(__file__).resolve().parents[1]
CAMPAIGN = ROOT / "tests/released/format-1/kerr.tischrunde.xz"
ASSET = re.compile(r"""["'(](/[\w./@-]+\.(?:m?js|css|woff2?|ttf))[\\"')?]""")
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
        done = subprocess.run(command, cwd=self.folder, capture_output=True, encoding="utf-8")
        require(done.returncode == 0, f"{command} failed:\n{done.stdout}{done.stderr}")
        return done.stdout

    def check(self) -> None:
        # Python reads a .pth file in every process, so the lab's workers are cut off too.
        guard = OFFLINE.format(attempts=str(self.attempts))
        (self.packages / "offline.py").write_text(guard, encoding="utf-8")
        (switch := self.packages / "offline.pth").write_text("import offline\n", encoding="utf-8")
        self._check_files()
        self._check_table()
        program, two = self._program("tischrunde"), ("--fights", "4", "--jobs", "2", "--json")
        fought = json.loads(self.run(program, "simulate", "examples/swords.toml", *two))
        require(fought["fights"] == 4, f"The lab gave {fought}")
        self.run(program, "sheet", "examples/hilde.toml", "--pdf", pdf := self.folder / "sheet.pdf")
        require(pdf.read_bytes().startswith(b"%PDF"), "The sheet is no PDF.")
        pdf.unlink()
        if self.attempts.exists():
            sys.exit(f"It tried to reach:\n{self.attempts.read_text(encoding='utf-8')}")
        switch.unlink()

    def _check_files(self) -> None:
        listed = self.run("git", "-C", ROOT / "src", "ls-tree", "-r", "--name-only", "HEAD")
        kept = (name for name in listed.splitlines() if (ROOT / "src" / name).exists())
        missing = [name for name in kept if not (self.packages / name).exists()]
        require(not missing, f"These were not installed: {missing}")

    def _check_table(self) -> None:
        data = Path(tempfile.mkdtemp(dir=self.folder))
        (data / "frozen.tischrunde").write_bytes(lzma.decompress(CAMPAIGN.read_bytes()))
        command = [self._program("tischrunde"), "--data", str(data), "--port", "0", "--no-browser"]
        with subprocess.Popen(
            command, cwd=self.folder, stdout=subprocess.PIPE, encoding="utf-8"
        ) as server:
            try:
                links = (line.strip() for line in server.stdout or () if "/host/" in line)
                link = next(links, "")
                require(bool(link), "The table did not start.")
                assets = set(ASSET.findall(fetch(link) + fetch(urljoin(link, "/t/frozen-0"))))
                for sheet in [asset for asset in assets if asset.endswith(".css")]:
                    assets.update(ASSET.findall(fetch(urljoin(link, sheet))))
                for asset in assets:
                    require(bool(fetch(urljoin(link, asset))), f"{asset} is empty.")
                for wanted in ("hex_map.js", "/fonts/", ".css"):
                    require(any(wanted in asset for asset in assets), f"No page loads {wanted}")
            finally:
                server.terminate()


def fetch(url: str) -> str:
    with build_opener(ProxyHandler({})).open(url, timeout=60) as response:
        return str(response.read(), "utf-8", "replace")


def require(holds: bool, complaint: str) -> None:
    if not holds:
        sys.exit(complaint)


def main() -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        site = Installation(Path(scratch))
        site.run("uv", "build", "--wheel", "--out-dir", "dist", ROOT)
        (wheel,) = (site.folder / "dist").glob("*.whl")
        site.run("uv", "pip", "install", "--python", site.python, wheel, "pip")
        site.check()
        print("The wheel runs the table, the lab and a PDF.", flush=True)

        site.run("uv", "pip", "uninstall", "--python", site.python, "tischrunde")
        site.run(site.python, "-m", "pip", "install", "--no-compile", f"git+{ROOT.as_uri()}")
        site.check()
        print("So does pip's installation from git.")


if __name__ == "__main__":
    main()
