import os
import re
import signal
import socket
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from types import SimpleNamespace

import pytest

from tischrunde.campaign import Library
from tischrunde.cli import run
from tischrunde.registry import ruleset_named
from tischrunde.web.address import Address


def test_a_port_in_use_is_named_and_leaves_the_data_alone(tmp_path, capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        status = run(["serve", "--data", str(tmp_path / "data"), "--port", port, "--lang", "en"])
    message = capsys.readouterr().err
    assert status == 2
    assert f"Port {port} is in use" in message
    assert "--port" in message
    assert not (tmp_path / "data").exists()


def test_a_folder_that_cannot_be_written_is_named(tmp_path, capsys):
    (tmp_path / "file").touch()
    folder = str(tmp_path / "file" / "data")
    assert run(["--data", folder, "--port", "0", "--lang", "en"]) == 2
    assert f"{folder} cannot be written" in capsys.readouterr().err


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to a single process.")
def test_the_link_works_a_damaged_file_is_reported_and_ctrl_c_is_clean(tmp_path):
    (tmp_path / "old.tischrunde").write_text("not a campaign")
    options = ["--data", str(tmp_path), "--port", "0", "--no-browser", "--lang", "en"]
    with subprocess.Popen(
        [sys.executable, "-m", "tischrunde", *options],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        env={key: value for key, value in os.environ.items() if key != "PYTEST_CURRENT_TEST"},
    ) as process:
        try:
            links = (re.search(r"127\.0\.0\.1:(\d+)(/host/\S+)", line) for line in process.stdout)
            port, path = next(filter(None, links)).groups()
            connection = HTTPConnection("127.0.0.1", int(port), timeout=30)
            connection.request("GET", path)
            assert connection.getresponse().status == 200
            connection.close()
            process.send_signal(signal.SIGINT)
            output, errors = process.communicate(timeout=30)
        finally:
            process.kill()
    assert process.returncode == 0
    assert "Everything is saved" in output
    assert path not in output
    assert len(errors.splitlines()) == 1
    assert "old.tischrunde could not be opened" in errors


@pytest.mark.parametrize(
    ("adapters", "host"),
    [
        ({"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "10.0.0.7"}, "10.0.0.7"),
        ({"eth0": "10.0.0.7", "wlan0": "192.168.1.20"}, "192.168.1.20"),
        ({"lo": "127.0.0.1", "eth0": "169.254.3.4", "wlan0": ("fe80::1", 0, 2)}, "127.0.0.1"),
    ],
)
def test_the_address_for_phones_is_the_home_networks(monkeypatch, adapters, host):
    found = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)])
        for name, ip in adapters.items()
    ]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: found)
    assert Address(8470, lan=True).public_url == f"http://{host}:8470"
    assert Address(8470).public_url == "http://127.0.0.1:8470"


def test_a_new_campaign_keeps_the_house_rules_that_it_began_with(tmp_path, monkeypatch):
    def serve(library, *_others):
        library.start_skirmish(ruleset_named("kerr"))

    monkeypatch.setattr("tischrunde.web.server.serve", serve)
    monkeypatch.setenv("NICEGUI_STORAGE_PATH", str(tmp_path))
    rules = tmp_path / "house.toml"
    rules.write_text('rules = "kerr"\nrulings.late_dodge = false\nweapons.Messer.damage = "1W4"')
    assert run(["serve", "--data", str(tmp_path), "--port", "0", "--house-rules", str(rules)]) == 0
    with closing(Library(tmp_path)) as library:
        (campaign,) = library.campaigns.values()
        tables = campaign.world.tables
    assert (tables.rulings.late_dodge, str(tables.weapons["knife"].damage)) == (False, "1d4")
