import random
from contextlib import closing

import httpx2
import pytest

from tests.browser.conftest import Server
from tests.guards.seated import Seated
from tests.guards.served import PROXY, picture, quoted
from tischrunde.campaign import Library
from tischrunde.campaign.pictures import uploads
from tischrunde.tabletop.map.pictures import TOKEN, SetPortrait


@pytest.fixture
def library(tmp_path):
    with closing(Library(tmp_path / "data", random.Random(1))) as opened:
        yield opened


@pytest.fixture(scope="session")
def served(tmp_path_factory):
    """One real server on loopback. No test may make it print a traceback or a token."""
    server = Server(tmp_path_factory.mktemp("served"), ["--public-url", PROXY])
    with closing(Library(server.data, random.Random(1))) as library:
        table = Seated(library)
        upload = uploads.prepare(picture("PNG"), TOKEN)
        uploads.save_picture(table.campaign, upload)
        table.campaign.submit(table.ids["master"], SetPortrait(table.hero, upload.id))
        table.picture = upload.id
        table.key = next(key for key, c in library.campaigns.items() if c is table.campaign)
        table.tokens |= {"host": library.host_token, "invited": table.campaign.seating.invitation}
    server.start()
    table.server, greeting = server, len(server.output)
    try:
        with httpx2.Client(base_url=server.url, trust_env=False, timeout=60) as table.http:
            yield table
    finally:
        server.kill()
    assert "Traceback" not in server.output, server.output
    assert not quoted(table.tokens.values(), server.output[greeting:])
