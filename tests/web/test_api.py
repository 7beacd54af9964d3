import json
import random
import re
import socket
import subprocess
import sys
import threading
from contextlib import closing
from dataclasses import fields
from pathlib import Path

import pytest
import uvicorn
from fastapi import FastAPI
from fastapi.testclient import TestClient
from openapi_spec_validator import OpenAPIV31SpecValidator

from tischrunde.campaign import Campaign, Library
from tischrunde.engine import PARTY, evolve
from tischrunde.registry import RULE_SETS, ruleset_named
from tischrunde.tabletop.figures.roster import FigureAdded
from tischrunde.web.api import application


class Table:
    def __init__(self, library, rules):
        self.site = FastAPI()
        self.site.mount("/api", application(library))
        ruleset = ruleset_named(rules)
        name, events = ruleset.skirmish(ruleset.load_tables())
        foe = next(e.added for e in events if isinstance(e, FigureAdded) and e.added.creature)
        lurker = FigureAdded(evolve(foe, id="lurker", at=None, hidden=True))
        self.campaign = library.create(ruleset, name, [*events, lurker])
        self.seat = self.campaign.seating.join()
        self.hero = next(f.id for f in self.campaign.world.figures.values() if f.side == PARTY)
        self.campaign.seating.claim(self.seat.id, self.hero)
        self.master = self.client(self.campaign.seats.game_master.token)
        self.player = self.client(self.seat.token)

    def client(self, token):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        return TestClient(self.site, "http://testserver/api", headers=headers)

    def step(self):
        """Do what the table proposes, with nothing but the API."""
        pending = self.master.get("/pending").json()
        for asked in pending["requests"]:
            answer = asked["options"][0]["key"] if asked["dice"] is None else None
            return self.master.post(f"/requests/{asked['id']}", json={"answer": answer})
        paths = [*(f"/figures/{figure}/offers" for figure in pending["waiting_for"]), "/offers"]
        offers = (offer for path in paths for offer in self.master.get(path).json()["offers"])
        command = next(offer["command"] for offer in offers if not offer["refusal"])
        return self.master.post("/commands", json={"command": command, "moment": pending["moment"]})


@pytest.fixture
def table(tmp_path, request):
    with closing(Library(tmp_path, random.Random(1))) as library:
        yield Table(library, getattr(request, "param", "kerr"))


def refusal(response):
    assert response.json().keys() == {"code", "text"}
    return response.status_code, response.json()["code"]


@pytest.mark.parametrize("table", RULE_SETS, indirect=True)
def test_a_turn_is_played_and_the_player_learns_nothing_of_a_hidden_figure(table):
    paths = ("/view", "/pending", "/log", "/offers", f"/figures/{table.hero}/offers")
    while not (fight := table.campaign.world.fight) or fight.turn < 2:
        assert (done := table.step()).status_code == 200, done.text
        for seen in map(table.player.get, paths):
            assert seen.status_code == 200
            assert "lurker" not in seen.text
    assert "lurker" in table.master.get("/view").text
    hidden, absent = (table.player.get(f"/figures/{key}/offers") for key in ("lurker", "nobody"))
    assert hidden.json() == absent.json()
    first, *rest = table.player.get("/log?limit=3").json()["entries"]
    assert table.player.get(f"/log?limit=2&before={first['id']}").json()["entries"] == rest


def test_a_command_is_played_once_and_can_be_undone(table):
    order = {"command": table.master.get("/offers").json()["offers"][0]["command"], "id": "a"}
    assert refusal(table.player.post("/commands", json=order)) == (403, "forbidden")
    assert refusal(table.master.post("/commands", json={**order, "moment": "x"})) == (409, "stale")
    first, again = (table.master.post("/commands", json=order).json() for _ in range(2))
    assert first == again
    german = table.player.post("/undo", headers={"Accept-Language": "de"})
    assert (german.status_code, "Spielleity" in german.text) == (403, True)
    table.master.post("/undo")
    assert table.master.get("/view").json()["world"]["fight"] is None
    table.master.post("/redo")
    assert table.master.get("/view").json()["world"]["fight"]


def test_a_player_takes_back_a_move(table):
    start = table.campaign.world.figures[table.hero].at
    aimed = table.player.get(f"/figures/{table.hero}/offers?q={start.q - 1}&r={start.r}").json()
    table.player.post("/commands", json={"command": aimed["offers"][0]["command"]})
    assert table.campaign.world.figures[table.hero].at != start
    slip = table.player.get("/pending").json()["take_back"]
    assert table.player.post("/take-back", json={"commit": slip}).status_code == 200
    assert table.campaign.world.figures[table.hero].at == start


def test_without_a_valid_token_every_route_gives_the_same_401(table):
    table.campaign.seating.withdraw(table.campaign.seats.game_master.id, table.seat.id)
    paths = [*table.client(None).get("/openapi.json").json()["paths"], "/docs"]
    answers = {
        (response.status_code, response.text)
        for client in (table.client(None), table.client("wrong"), table.player)
        for path in paths
        for response in (client.get(path), client.post(path, content="{"))
    }
    assert [status for status, _text in answers] == [401]


def test_bad_bodies_are_refused(table):
    for body, expected in {
        b"": (422, "malformed"),
        b"\xff": (422, "malformed"),
        b"[" * 5000: (422, "malformed"),
        b'{"command": {"kind": "\\ud800"}}': (422, "malformed"),
        b'{"command": {"kind": "fly"}}': (422, "unknown-record"),
        b'{"command": {"kind": "set-health", "figure": 1}}': (422, "malformed"),
        b" " * 1_000_001: (413, "too-large"),
    }.items():
        assert refusal(table.master.post("/commands", content=body)) == expected
    assert refusal(table.master.post("/requests/none")) == (409, "stale")
    assert refusal(table.master.get("/docs")) == (404, "no-route")
    assert table.campaign.history.head.id == 1


def test_an_unexpected_error_is_logged_and_answered(table, monkeypatch, caplog):
    monkeypatch.setattr(Campaign, "undo", lambda *_, **_options: 1 / 0)
    assert refusal(table.master.post("/undo")) == (422, "failed")
    assert "ZeroDivisionError" in caplog.text


@pytest.mark.parametrize("table", RULE_SETS, indirect=True)
def test_the_description_has_every_command_and_no_loose_reference(table):
    text = table.client(None).get("/openapi.json").text
    schemas, rules = json.loads(text)["components"]["schemas"], table.campaign.ruleset.id
    assert set(re.findall(r'"#/components/schemas/([^"]+)"', text)) <= schemas.keys()
    for kind, command in table.campaign.history.codec.commands.items():
        if command.sender != "rules":
            described = schemas[f"{rules}.command.{kind}"]["properties"].keys()
            assert described == {"kind", "version", *(field.name for field in fields(command))}


def test_the_description_is_valid_openapi(table):
    description = table.client(None).get("/openapi.json").json()
    assert [error.message for error in OpenAPIV31SpecValidator(description).iter_errors()] == []


def test_a_roll_takes_a_factor_and_a_label(table):
    for label, status in (("loot", 200), ("half an emoji \ud83d", 422)):
        command = {"kind": "roll-dice", "expression": f"1d1*10 # {label}", "figure": table.hero}
        answer = table.player.post("/commands", content=json.dumps({"command": command}))
        assert answer.status_code == status
    assert "rolls 1d1*10: loot" in table.player.get("/log").text


def test_the_documented_client_starts_the_fight(table):
    page = (Path(__file__).parents[2] / "docs/api.md").read_text(encoding="utf-8")
    client = page.split("```python\n")[1].split("```")[0]
    assert len([line for line in client.splitlines() if line]) <= 10
    server = uvicorn.Server(uvicorn.Config(table.site, log_config=None, ws="none"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        token = table.campaign.seats.game_master.token
        link = f"http://127.0.0.1:{listener.getsockname()[1]}/t/{token}"
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            subprocess.run([sys.executable, "-c", client, link], check=True)
        finally:
            server.should_exit = True
            thread.join()
    assert table.campaign.world.fight


def test_the_story_so_far_comes_as_markdown_for_an_evening_or_for_all(table):
    table.player.post("/say", json={"text": "Well *met*."})
    table.campaign.journal.whisper(table.campaign.seats.game_master.id, table.seat.id, "Xyzzy")
    whole = table.player.get("/recap").json()
    assert "“Well \\*met\\*.”" in whole["markdown"]
    (today,) = whole["evenings"]

    def told(**query):
        return table.player.get("/recap", params=query).json()["markdown"]

    assert "Xyzzy" in told(evening=today)
    assert "Xyzzy" not in told(shared=True) + told(evening="2001-02-03")
    assert refusal(table.player.get("/recap?evening=soon")) == (422, "malformed")


@pytest.mark.parametrize("table", RULE_SETS, indirect=True)
def test_an_object_brings_offers_for_a_figure_and_for_the_game_master(table):
    hero = table.campaign.world.figures[table.hero]
    chest = {"kind": "container", "at": list(hero.at), "locked": True}
    order = {"command": {"kind": "set-object", "scene": hero.scene, "object": chest}}
    assert table.master.post("/commands", json=order).status_code == 200
    (key,) = table.campaign.world.scene.objects
    path = f"/figures/{table.hero}/offers?object="
    proposal = table.player.get(path + key).json()["offers"][0]
    table.player.post("/commands", json={"command": proposal["command"]})
    assert table.player.get(path + key).json()["offers"][0]["refusal"]["code"] == "no-key"
    assert refusal(table.player.get(path + "nothing"))[1] == "no-such-object"
    assert refusal(table.player.get(f"/offers?object={key}")) == (403, "forbidden")
    direct = table.master.get(f"/offers?object={key}").json()["offers"][0]
    table.master.post("/commands", json={"command": direct["command"]})
    assert table.campaign.world.scene.objects[key].open
