import json
import logging
import secrets
from io import BytesIO
from zipfile import ZipFile

from tests.guards.seated import Seated
from tests.guards.served import live, page_id, quoted, wait_for
from tischrunde.web.guard.logs import TokenHidingFormatter


def test_every_kind_of_token_is_decided_by_the_constant_time_comparison(library, monkeypatch):
    table = Seated(library)

    def opened():
        seat, invitation = table.tokens["owner"], table.campaign.seating.invitation
        host = library.is_host(library.host_token)
        return [library.seat(seat), library.invited_to(invitation), host]

    assert all(opened())
    assert not library.seat("ä\ud800")
    monkeypatch.setattr(secrets, "compare_digest", lambda _given, _token: False)
    assert not any(opened())


def test_a_traceback_is_logged_without_tokens(library):
    table = Seated(library)
    tokens = [library.host_token, table.campaign.seating.invitation, table.tokens["screen"]]
    link = f"/t/{table.tokens['withdrawn']}"
    error = KeyError(*tokens, link, "/j/abcd-efgh")
    record = logging.makeLogRecord({"msg": "Failed", "exc_info": (KeyError, error, None)})
    text = TokenHidingFormatter(library).format(record)
    assert "KeyError" in text
    assert not quoted([*tokens, link, "abcd-efgh"], text)


def test_the_log_passes_on_no_escape_code(library):
    error = OSError("\x9b2J")
    record = logging.makeLogRecord({"msg": "Gr\x1b[2Jopp", "exc_info": (OSError, error, None)})
    text = TokenHidingFormatter(library).format(record)
    assert "Gr\ufffd[2Jopp" in text
    assert "\x9b" not in text


def test_the_server_prints_no_token_for_a_mangled_link_or_a_browsers_error(served):
    token = served.tokens["owner"]
    assert served.http.get(f"/t/{token}/more").status_code == 404
    page = served.http.get("/")
    report = {"client_id": page_id(page), "level": "error", "message": f"Broken at {token}"}
    with live(served, page) as opened:
        opened.send(f"421{json.dumps(['log', report])}")
        wait_for(opened, "431")
    assert "Broken at [token]" in served.server.output
    assert token not in served.server.output


def test_an_export_holds_no_token(served):
    response = served.http.get(f"/host/{served.tokens['host']}/export/{served.key}")
    with ZipFile(BytesIO(response.content)) as archive:
        text = "".join(archive.read(name).decode("latin-1") for name in archive.namelist())
    assert served.ids["owner"] in text
    assert not quoted(served.tokens.values(), text)
