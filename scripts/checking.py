"""What the checks of an installation share: running programs, a download, and a cut network."""

import os
import socket
import subprocess
import sys
import tarfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

ROOT = Path(__file__).resolve().parents[1]
AWKWARD_NAME = "Tisch & Würfel (1) [neu]!"
PATIENCE_SECONDS = 1200
"""How long a program may take before it counts as hung."""
direct = build_opener(ProxyHandler({}))


def require(holds: object, complaint: str) -> None:
    if not holds:
        sys.exit(complaint)


def run(
    *command: str | Path,
    cwd: Path,
    env: Mapping[str, str] = {},
    typed: str = "",
    status: int = 0,
) -> subprocess.CompletedProcess[str]:
    """Run a program, with `env` added to the environment. It must end with `status`."""
    done = subprocess.run(
        command,
        cwd=cwd,
        env={**os.environ, **env},
        input=typed,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=PATIENCE_SECONDS,
    )
    complaint = f"{command} ended with {done.returncode}:\n{done.stdout}{done.stderr}"
    require(done.returncode == status, complaint)
    return done


def fetch(url: str) -> str:
    with direct.open(url, timeout=60) as response:
        return str(response.read(), "utf-8", "replace")


def unpack_download(folder: Path) -> None:
    """Unpack the last commit as it is offered for download."""
    packed = subprocess.run(["git", "archive", "HEAD"], cwd=ROOT, capture_output=True, check=True)
    with tarfile.open(fileobj=BytesIO(packed.stdout)) as archive:
        archive.extraction_filter = lambda member, _path: member
        archive.extractall(folder)


@contextmanager
def no_internet(empty_cache: str) -> Iterator[dict[str, str]]:
    """Variables that leave uv nothing in its cache, and only a proxy that refuses everything."""
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        proxy = f"http://127.0.0.1:{closed.getsockname()[1]}"
        proxies = {"HTTP_PROXY": proxy, "HTTPS_PROXY": proxy, "ALL_PROXY": proxy, "NO_PROXY": ""}
        yield {**proxies, "UV_CACHE_DIR": empty_cache, "UV_HTTP_RETRIES": "0"}
