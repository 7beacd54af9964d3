"""A Windows for the length of one check: Wine, with the Windows builds of Python and uv."""

import os
import platform
import shutil
import signal
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from checking import run

MINGW = "x86_64-w64-mingw32-gcc"
TOOLS = ("wine", "wineserver", MINGW, "micromamba", "uv")
PYTHON = "3.11"
"""Under Wine 8, Python 3.12 crashes in `platform.release()`."""
PYTHON_PATH = r"C:\Python;C:\Python\Library\bin"
RANDOM_BYTES = """
#include <windows.h>
BOOLEAN NTAPI SystemFunction036(PVOID, ULONG);
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) {
    return SystemFunction036(data, size);
}
"""
"""The one function of bcryptprimitives.dll that programs written in Rust need. Wine 8 lacks it."""


def missing_tools() -> list[str]:
    processor = [] if platform.machine() == "x86_64" else ["an x86_64 processor"]
    return processor + [tool for tool in TOOLS if not shutil.which(tool)]


class Wine:
    def __init__(self, prefix: Path) -> None:
        self.drive = prefix / "drive_c"
        self.env = {
            "WINEPREFIX": str(prefix),
            "WINEDEBUG": "-all,err+all",
            # No .NET, browser engine or desktop entries, no debugger that would keep a crashed
            # program waiting, and the C library that Python brings.
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=;ucrtbase=n,b",
            "WINEPATH": PYTHON_PATH,
            "DISPLAY": "",
            "WAYLAND_DISPLAY": "",
            "LC_ALL": "C.UTF-8",
            "PYTHONPATH": "",
            "PYTHONDONTWRITEBYTECODE": "",
            "UV_PYTHON_DOWNLOADS": "never",
        }

    def set_up(self) -> None:
        here = self.drive.parent
        here.mkdir()
        # A server of its own that stays, so that no program's pipe is held open by a service.
        self._quietly("wineserver", "--persistent")
        self._quietly("wine", "winecfg", "-v", "win10")
        python, library = self.drive / "Python", "drive_c/windows/system32/bcryptprimitives.dll"
        conda = ("--platform", "win-64", "--override-channels", "--channel", "conda-forge")
        run("micromamba", "create", "-y", "-p", python, *conda, f"python={PYTHON}", cwd=here)
        windows = ("--python-platform", "x86_64-pc-windows-msvc")
        run("uv", "pip", "install", *windows, "--target", self.drive / "uv", "uv", cwd=here)
        if not (here / library).exists():
            run(MINGW, "-shared", "-o", library, "-xc", "-", cwd=here, typed=RANDOM_BYTES)

    def path(self, path: Path) -> str:
        return "C:\\" + "\\".join(path.relative_to(self.drive).parts)

    def run(
        self,
        *command: str | Path,
        cwd: Path | None = None,
        env: Mapping[str, str] = {},
        typed: str = "",
        status: int = 0,
    ) -> subprocess.CompletedProcess[str]:
        env = {**self.env, **env}
        return run("wine", *command, cwd=cwd or self.drive, env=env, typed=typed, status=status)

    def shut_down(self) -> None:
        """End the programs of this Windows, and no others."""
        self._quietly("wineserver", "--kill")
        self._quietly("wineserver", "--wait")

    def _quietly(self, *command: str) -> None:
        env, nothing = {**os.environ, **self.env}, subprocess.DEVNULL
        subprocess.run(command, env=env, stdin=nothing, stdout=nothing, stderr=nothing, timeout=600)


@contextmanager
def windows(prefix: Path) -> Iterator[Wine]:
    wine = Wine(prefix)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # Wine's server would outlive us.
    try:
        wine.set_up()
        yield wine
    finally:
        wine.shut_down()
