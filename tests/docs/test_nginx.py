"""The nginx recipe of docs/hosting.md, on loopback and with the table down."""

import re
import shutil
import socket
import subprocess
import time
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

import pytest

HOSTING = Path(__file__).parents[2] / "docs" / "hosting.md"
TOKEN = "a-seats-secret-token"
TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def status(port, path):
    with closing(HTTPConnection("127.0.0.1", port)) as connection:
        connection.request("GET", path, headers={"Host": "table.example.org"})
        return connection.getresponse().status


@pytest.mark.skipif(not shutil.which("nginx"), reason="nginx is not installed.")
def test_no_link_reaches_a_log(tmp_path):
    (recipe,) = re.findall(r"```nginx\n(.*?)```", HOSTING.read_text(encoding="utf-8"), re.DOTALL)
    with socket.socket() as table:  # It holds the port and accepts nothing.
        table.bind(("127.0.0.1", 0))
        plain, secure = free_port(), free_port()
        recipe = (
            re.sub(r"ssl_certificate.*", "", recipe)
            .replace("listen 80", f"listen 127.0.0.1:{plain}")
            .replace("listen 443 ssl", f"listen 127.0.0.1:{secure}")
            .replace(":8470", f":{table.getsockname()[1]}")
        )
        folders = "".join(f"{name}_temp_path {name};" for name in TEMPORARY)
        (tmp_path / "nginx.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; error_log error.log; events {}\n"
            f"http {{ access_log access.log; {folders}\n{recipe} }}",
            encoding="utf-8",
        )
        command = ["nginx", "-p", str(tmp_path), "-c", "nginx.conf", "-e", "error.log"]
        with subprocess.Popen(command) as nginx:
            try:
                while nginx.poll() is None and not (tmp_path / "nginx.pid").exists():
                    time.sleep(0.05)
                assert status(secure, f"/t/{TOKEN}") == 502
                assert TOKEN not in (tmp_path / "error.log").read_text()
                assert status(plain, f"/t/{TOKEN}") == 301
            finally:
                nginx.terminate()
    assert TOKEN not in "".join(log.read_text() for log in tmp_path.glob("*.log"))
