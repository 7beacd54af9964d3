"""The starter for Linux and macOS, with stand-ins for uv, its installer and the program.

`scripts/check_install.py` runs it with the real ones.
"""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has Tischrunde.cmd.")

ROOT = Path(__file__).parents[2]
TOOLS = ("sh", "dirname", "readlink", "cksum", "cut", "mkdir", "cp")
"""All that is on the PATH besides the stand-ins, so no real download can be made."""
UV = """
echo "$*" >>"$LOGS/uv"
[ -d "$UV_PROJECT_ENVIRONMENT" ] && exit 0
case "$* $NETWORK" in *--offline* | *down) echo "error: no network" >&2; exit 2 ;; esac
mkdir -p "$UV_PROJECT_ENVIRONMENT/bin" && cp "$STOCK/python" "$UV_PROJECT_ENVIRONMENT/bin"
"""
PYTHON = """printf '%s\\n' "$PWD" "$@" >"$LOGS/program"; exit "${STATUS:-0}" """
DOWNLOADER = """
echo "$*" >>"$LOGS/download"
[ "$NETWORK" = down ] && exit 6
echo 'mkdir -p "$UV_UNMANAGED_INSTALL" && cp "$STOCK/uv" "$UV_UNMANAGED_INSTALL"'
"""
WAITS = "Enter closes the window."


class Computer:
    def __init__(self, root):
        self.root, self.home, self.bin = root, root / "Jörg's home", root / "bin"
        self.folder = root / "Tisch & Würfel (1) [$neu]: *"
        for folder in (self.home, self.bin, root / "logs", self.folder / "src/tischrunde"):
            folder.mkdir(parents=True)
        for name in ("Tischrunde.sh", "Tischrunde.command", "uv.lock"):
            shutil.copy(ROOT / name, self.folder)
        for tool in TOOLS:
            (self.bin / tool).symlink_to(shutil.which(tool))
        self.install(root / "stock/uv", UV)
        self.install(root / "stock/python", PYTHON)
        self.install(self.bin / "uname", 'echo "${SYSTEM:-Linux}"')

    def install(self, path, script):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"#!/bin/sh\n{script}\n", encoding="utf-8")
        path.chmod(0o755)

    def log(self, name):
        path = self.root / "logs" / name
        return path.read_text(encoding="utf-8").splitlines() if path.exists() else []

    def start(self, *arguments, starter="Tischrunde.sh", typed="\n", **variables):
        """Start it in a terminal in which that is `typed`, or with `None` in no terminal."""
        keyboard, terminal = os.openpty()
        try:
            os.write(keyboard, (typed or "").encode())
            places = {"LOGS": self.root / "logs", "STOCK": self.root / "stock"}
            return subprocess.run(
                [self.folder / starter, *arguments],
                stdin=subprocess.DEVNULL if typed is None else terminal,
                env={"PATH": self.bin, "HOME": self.home, **places, **variables},
                cwd=self.root,
                capture_output=True,
                encoding="utf-8",
                timeout=60,
            )
        finally:
            os.close(keyboard)
            os.close(terminal)


@pytest.fixture
def bare(tmp_path):
    computer = Computer(tmp_path)
    computer.install(computer.bin / "curl", DOWNLOADER)
    return computer


@pytest.fixture
def computer(bare):
    bare.install(bare.bin / "uv", UV)
    return bare


@pytest.mark.parametrize("starter", ["Tischrunde.sh", "Tischrunde.command"])
def test_it_runs_the_program_with_the_arguments_and_closes_quietly(computer, starter):
    done = computer.start("--data", "a b & c", "", starter=starter)
    assert (done.returncode, done.stdout) == (0, "")
    assert WAITS not in done.stderr
    program = str(computer.folder / "src/start.py")
    assert computer.log("program") == [str(computer.root), "-I", program, "--data", "a b & c", ""]


def test_it_fetches_the_locked_libraries_alone_and_leaves_the_folder_as_it_is(computer):
    before = set(computer.folder.rglob("*"))
    assert "only once" in computer.start(UV_PROJECT_ENVIRONMENT=computer.folder / ".venv").stderr
    assert {"--frozen", "--no-dev", "--no-build"} <= set(computer.log("uv")[-1].split())
    assert set(computer.folder.rglob("*")) == before


def test_later_starts_need_no_network_also_in_a_moved_folder(computer):
    computer.start()
    computer.folder = computer.folder.rename(computer.root / "anderswo")
    done = computer.start(NETWORK="down")
    assert done.returncode == 0
    assert "only once" not in done.stderr
    assert str(computer.folder / "src/start.py") in computer.log("program")


def test_an_update_that_cannot_fetch_its_libraries_leaves_the_old_ones(computer):
    computer.start()
    (computer.folder / "uv.lock").write_text("newer", encoding="utf-8")
    assert computer.start(NETWORK="down").returncode == 1
    shutil.copy(ROOT / "uv.lock", computer.folder)
    assert computer.start(NETWORK="down").returncode == 0


@pytest.mark.parametrize("has_uv", [True, False])
def test_a_first_start_without_internet_says_so_in_both_languages(bare, has_uv):
    if has_uv:
        bare.install(bare.bin / "uv", UV)
    done = bare.start(typed="y\n\n", NETWORK="down")
    assert done.returncode == 1
    assert all(part in done.stderr for part in ("braucht Internet", "needs the internet", WAITS))
    assert bare.log("program") == []


@pytest.mark.parametrize(("status", "waits"), [(2, True), (1, True), (130, False)])
def test_the_window_stays_open_on_an_error_but_not_after_ctrl_c(computer, status, waits):
    done = computer.start(STATUS=str(status))
    assert (done.returncode, WAITS in done.stderr) == (status, waits)


def test_after_ctrl_c_it_waits_for_the_program(computer):
    computer.install(computer.root / "stock/python", "kill -INT $PPID")
    assert computer.start().returncode == 0


@pytest.mark.parametrize("folder", [".local/bin", ".cargo/bin"])
def test_uv_is_found_where_its_installer_puts_it(bare, folder):
    bare.install(bare.home / folder / "uv", UV)
    assert bare.start().returncode == 0
    assert bare.log("download") == []


@pytest.mark.parametrize("typed", ["n\n\n", "\n\n", "jein\n\n", None])
def test_declining_uv_changes_nothing(bare, typed):
    done = bare.start(typed=typed)
    assert done.returncode == 1
    assert "https://astral.sh/uv/install.sh" in done.stderr
    assert str(bare.home / ".local/share/tischrunde-starter/uv") in done.stderr
    assert (bare.log("download"), list(bare.home.iterdir())) == ([], [])


@pytest.mark.parametrize(("typed", "downloader"), [("j\n", "curl"), ("Yes\n", "wget")])
def test_agreeing_installs_uv_once(bare, typed, downloader):
    (bare.bin / "curl").rename(bare.bin / downloader)
    assert bare.start(typed=typed).returncode == 0
    assert bare.start(NETWORK="down").returncode == 0
    (download,) = bare.log("download")
    assert download.endswith(" https://astral.sh/uv/install.sh")
    assert bare.log("program")


def test_a_missing_downloader_is_named(bare):
    (bare.bin / "curl").unlink()
    assert "needs curl or wget" in bare.start(typed="y\n\n").stderr


def test_alone_out_of_its_zip_file_it_says_to_unpack(computer):
    (computer.folder / "uv.lock").unlink()
    done = computer.start()
    assert (done.returncode, computer.log("uv")) == (1, [])
    assert all(part in done.stderr for part in ("Entpacke", "Unpack", WAITS))


def test_a_link_to_it_finds_the_folder(computer):
    (link := computer.home / "Desktop link").symlink_to(computer.folder / "Tischrunde.sh")
    assert computer.start(starter=link).returncode == 0


def test_a_mac_is_not_asked_for_its_own_python(computer):
    computer.start(starter="Tischrunde.command", SYSTEM="Darwin")
    assert all("--python-preference only-managed" in call for call in computer.log("uv"))
    assert computer.log("program")


@pytest.mark.parametrize("terminal", ["gnome-terminal --", "xterm -e", "xdg-terminal-exec"])
def test_a_double_click_without_a_window_opens_a_terminal(computer, terminal):
    name, *option = shlex.split(terminal)
    computer.install(computer.bin / name, """printf '%s\\n' "$@" >"$LOGS/terminal" """)
    computer.start(typed=None, DISPLAY=":7")
    assert computer.log("terminal") == [*option, "/bin/sh", str(computer.folder / "Tischrunde.sh")]
    assert computer.log("program") == []
    computer.start("--no-browser", typed=None, DISPLAY=":7")
    assert computer.log("program")


def test_with_no_terminal_to_be_had_it_runs_and_an_error_becomes_a_notification(computer):
    computer.install(computer.bin / "notify-send", """echo "$2" >"$LOGS/notification" """)
    assert computer.start(typed=None, DISPLAY=":7", NETWORK="down").returncode == 1
    assert "needs the internet" in computer.log("notification")[0]
    assert computer.start(typed=None, DISPLAY=":7").returncode == 0
    assert computer.log("program")
