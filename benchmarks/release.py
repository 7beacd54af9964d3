"""The first release, installed beside today's code so that one run can measure both."""

import subprocess
import sys
from functools import cache
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

RELEASE = "5dde1ed"
PROJECT = Path(__file__).parents[1]
FOLDER = PROJECT / ".release_cache" / RELEASE


@cache
def released_python() -> Path:
    """A Python of this version that has the release and its locked libraries. Needs git and uv.

    Start it where `sys.executable` would start today's code.
    """
    if not FOLDER.exists():
        archive = ["git", "archive", "--format=zip", RELEASE]
        ZipFile(BytesIO(subprocess.check_output(archive, cwd=PROJECT))).extractall(FOLDER)
    options = ["--quiet", "--frozen", "--no-active", "--no-dev", "--python", sys.executable]
    ask = ["uv", "run", *options, "python", "-c", "import sys; print(sys.executable)"]
    return Path(subprocess.check_output(ask, cwd=FOLDER, text=True).strip())
