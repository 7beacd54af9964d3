"""Runs the nginx recipe of the hosting page on loopback, with a certificate of its own making."""

import re
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
import trustme

HOSTING = Path(__file__).parents[2] / "docs/game-masters/hosting.md"
NAME = "table.example.org"
TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
needs_nginx = pytest.mark.skipif(not shutil.which("nginx"), reason="nginx is not installed.")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def nginx(folder, table_port):
    """Gives the ports that stand for 80 and 443. Only they and the files differ from the page."""
    (recipe,) = re.findall(r"```nginx\n(.*?)```", HOSTING.read_text(encoding="utf-8"), re.DOTALL)
    trustme.CA().issue_cert(NAME).private_key_and_cert_chain_pem.write_to_path(folder / "own.pem")
    plain, secure = free_port(), free_port()
    recipe = (
        re.sub(r"/etc/letsencrypt/\S+\.pem", "own.pem", recipe)
        .replace("listen 80", f"listen 127.0.0.1:{plain}")
        .replace("listen 443", f"listen 127.0.0.1:{secure}")
        .replace(":8470", f":{table_port}")
    )
    folders = "".join(f"{name}_temp_path {name};" for name in TEMPORARY)
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; error_log error.log; events {}\n"
        f"http {{ access_log access.log; {folders}\n{recipe} }}",
        encoding="utf-8",
    )
    command = ["nginx", "-p", str(folder), "-c", "nginx.conf", "-e", "error.log"]
    with subprocess.Popen(command) as process:
        try:
            while not (folder / "nginx.pid").exists():
                assert process.poll() is None, (folder / "error.log").read_text()
                time.sleep(0.05)
            yield plain, secure
        finally:
            process.terminate()
