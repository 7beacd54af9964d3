import os
import re
import signal
import socket
import subprocess
import sys
import tomllib
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from pathlib import Path
from types import SimpleNamespace

import pytest

from tischrunde.campaign import Library
from tischrunde.cli import run
from tischrunde.cli.campaigns.running import published
from tischrunde.registry import ruleset_named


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


@pytest.fixture
def served(tmp_path, monkeypatch):
    """Runs `serve` up to where the server would start, and calls `meanwhile` in its place."""
    monkeypatch.setenv("NICEGUI_STORAGE_PATH", str(tmp_path))

    def served(meanwhile, *options):
        monkeypatch.setattr(
            "tischrunde.web.server.serve",
            lambda library, address, *_others: meanwhile(library, address),
        )
        return run(["--data", str(tmp_path), "--lang", "en", *options])

    return served


@pytest.fixture
def usual_ports(monkeypatch):
    """Two ports in place of the usual ones. Another program has the first."""
    with socket.create_server(("127.0.0.1", 0)) as taken:
        with socket.create_server(("127.0.0.1", 0)) as free:
            ports = [taken.getsockname()[1], free.getsockname()[1]]
        for module in ("web.hosting.ports", "cli.campaigns.serve"):
            monkeypatch.setattr(f"tischrunde.{module}.USUAL_PORTS", ports)
        yield ports


@pytest.fixture
def opened(monkeypatch):
    links = []
    monkeypatch.setattr("webbrowser.open", links.append)
    return links


def test_without_a_wish_the_table_takes_the_next_free_port(served, usual_ports, capsys):
    ports = []
    assert served(lambda _library, address: ports.append(address.port)) == 0
    assert ports == usual_ports[1:]
    assert "Port {} is taken, so the table uses {}.".format(*usual_ports) in capsys.readouterr().out

    with socket.create_server(("127.0.0.1", usual_ports[1])):
        assert served(lambda _library, address: ports.append(address.port)) == 0
    assert ports[1] not in usual_ports


def test_behind_a_proxy_the_table_keeps_to_its_port(served, usual_ports, capsys):
    assert served(pytest.fail, "--public-url", "https://table.example.org") == 2
    assert f"Port {usual_ports[0]} is in use" in capsys.readouterr().err


@pytest.mark.parametrize("same_port", [False, True])
def test_a_second_start_opens_the_running_table(served, usual_ports, opened, same_port):
    def start_again(library, address):
        assert served(pytest.fail, *(["--port", str(address.port)] if same_port else [])) == 0
        assert opened == [f"{address.local_url}/host/{library.host_token}"]

    assert served(start_again) == 0
    assert len(opened) == 1


@pytest.mark.parametrize("options", [["--no-browser"], ["--seed", "0"], ["--port", "0"]])
def test_a_second_start_with_wishes_is_refused(served, usual_ports, opened, options, capsys):
    statuses = []
    served(lambda *_running: statuses.append(served(pytest.fail, *options)))
    assert (statuses, opened) == ([2], [])
    assert "Another Tischrunde is running" in capsys.readouterr().err


def test_the_link_of_a_table_that_has_ended_is_not_opened(served, usual_ports, opened):
    assert served(lambda *_running: None) == 0
    with socket.create_server(("127.0.0.1", usual_ports[1])):
        assert served(pytest.fail, "--port", str(usual_ports[1])) == 2
    assert opened == []


def test_a_second_start_waits_for_a_table_that_is_still_starting(
    served, usual_ports, opened, tmp_path, monkeypatch
):
    with closing(Library(tmp_path)), ExitStack() as first:
        link = "http://127.0.0.1:1/host/first"
        monkeypatch.setattr(
            "tischrunde.cli.campaigns.running.time",
            SimpleNamespace(
                monotonic=lambda: 0,
                sleep=lambda _seconds: first.enter_context(published(tmp_path, link)),
            ),
        )
        assert served(pytest.fail) == 0
    assert opened == [link]


def test_the_version_is_the_projects(capsys):
    project = tomllib.loads((Path(__file__).parents[3] / "pyproject.toml").read_text("utf-8"))
    assert run(["--version"]) == 0
    assert capsys.readouterr().out == f"tischrunde {project['project']['version']}\n"


def test_a_new_campaign_keeps_the_house_rules_that_it_began_with(served, tmp_path):
    def begin(library, _address):
        library.start_skirmish(ruleset_named("kerr"))

    rules = tmp_path / "house.toml"
    rules.write_text('rules = "kerr"\nrulings.late_dodge = false\nweapons.Messer.damage = "1W4"')
    assert served(begin, "--port", "0", "--house-rules", str(rules)) == 0
    with closing(Library(tmp_path)) as library:
        (campaign,) = library.campaigns.values()
        tables = campaign.world.tables
    assert (tables.rulings.late_dodge, str(tables.weapons["knife"].damage)) == (False, "1d4")
