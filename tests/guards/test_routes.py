"""Who gets through at which address, on a real server."""

import uuid

import pytest
from nicegui import app

from tests.guards.seated import MASTER, OWNER, PEOPLE, SEATED
from tests.guards.served import bearer, new_device, quoted
from tischrunde.web.address import Address
from tischrunde.web.api import application
from tischrunde.web.hosting.control import Hosting
from tischrunde.web.lobby.codes import short_code
from tischrunde.web.server import register_pages

ELSEWHERE = {"other master"}
"""Gets through, but to the other campaign."""
PAGES = {
    "/host/{token}": {"host"},
    "/host/{token}/export/{key}": {"host"},
    "/join/{token}": {"invited"},
    "/j/{code}": {"invited", "screen"},
    "/J/{code}": {"invited", "screen"},
    "/seat/{token}": PEOPLE - MASTER,
    "/t/{token}": SEATED | ELSEWHERE,
    "/t/{token}/manifest.json": SEATED | ELSEWHERE,
    "/files/{key}": set(),
    "/tv/{token}": {"screen"},
    "/pictures/{token}/{picture_id}": SEATED,
}
UPLOAD = "/_nicegui/client/{client_id}/upload/{element_id}"
PUBLIC = ("/", "/fonts", "/icons", "/_nicegui_ws")
API = {
    "GET /view": SEATED,
    "GET /pending": SEATED,
    "GET /offers": SEATED,
    "GET /log": SEATED,
    "GET /recap": SEATED,
    "GET /figures/{figure}/offers": OWNER,
    "POST /commands": OWNER,
    "POST /requests/{request_id}": OWNER,
    "POST /say": OWNER,
    "POST /undo": MASTER,
    "POST /redo": MASTER,
    "POST /take-back": {"owner"},
}


def test_every_route_is_listed(library):
    register_pages(library, Hosting(Address(0)))
    paths = {route.path for route in app.routes if not route.path.startswith("/_nicegui/4.")}
    assert {path.removesuffix("/{path:path}") for path in paths} == {*PAGES, UPLOAD, *PUBLIC}
    described = application(library).openapi()["paths"]
    assert {f"{m.upper()} {path}" for path in described for m in described[path]} == API.keys()


@pytest.mark.parametrize("route", PAGES)
def test_a_page_opens_for_its_seats_alone_and_holds_no_higher_token(served, route):
    device, admitted = new_device(), set()
    for who, token in served.tokens.items():
        served.http.cookies.clear()
        values = {"code": short_code(token), "key": served.key, "picture_id": served.picture}
        response = served.http.get(route.format(token=token, **values), headers=device)
        if response.status_code in (200, 303):
            admitted.add(who)
        else:
            assert response.status_code == 404, who
            assert "set-cookie" not in response.headers
        if who not in ("host", "master", "other master"):
            others = {t for name, t in served.tokens.items() if name not in (who, "guesser")}
            assert not quoted(others, response.text), who
    assert admitted == PAGES[route]


def test_an_upload_needs_the_id_of_an_open_page(served):
    path = UPLOAD.format(client_id=uuid.uuid4(), element_id=1)
    assert served.http.post(path, files={"file": b"x"}).status_code == 404


@pytest.mark.parametrize("route", API)
def test_the_api_refuses_every_wrong_seat(served, route):
    device = new_device()

    def call(who, method, path, body=None):
        headers = device | bearer(served.tokens[who])
        return served.http.request(method, f"/api{path}", json=body, headers=headers)

    words = {"biography": route}
    story = {"command": {"kind": "write-story", "figure": served.hero, "story": words}}
    played = call("owner", "POST", "/commands", story).json()["commit"]
    (method, path), request = route.split(), None
    if path == "/redo":
        call("master", "POST", "/undo")
    if "request_id" in path:
        check = {"kind": "ask-for-check", "figures": [served.hero], "attribute": "dx"}
        assert call("master", "POST", "/commands", {"command": check}).json().get("commit")
        request = call("owner", "GET", "/pending").json()["requests"][0]["id"]
    speech = {"text": "Well met.", "figure": served.hero}
    body = {"/commands": story, "/take-back": {"commit": played}, "/say": speech}.get(path)
    path = path.format(figure=served.hero, request_id=request)
    before = call("master", "GET", "/view").json()
    for who in served.tokens.keys() - API[route] - ELSEWHERE:
        status = call(who, method, path, body).status_code
        assert status in ((403, 409) if who in SEATED else (401,)), who
    assert route not in call("other master", method, path, body).text
    assert call("master", "GET", "/view").json() == before
    assert call(max(API[route]), method, path, body).status_code == 200
