import pytest

from tischrunde.i18n import Refusal
from tischrunde.web.address import Address, read_outside_address, read_proxy_url
from tischrunde.web.lobby.codes import normalize_code, short_code


def test_short_codes_differ_and_survive_careless_typing():
    codes = {short_code(str(number)) for number in range(500)}
    assert len(codes) == 500
    assert not set("".join(codes)) & set("ilo01")
    assert {normalize_code(f" {code.upper().replace('-', '')}") for code in codes} == codes


def test_links_use_the_proxy():
    address = Address(8470, lan=True, proxy_url=read_proxy_url("https://Table.example.org/"))
    assert address.public_url == "https://table.example.org"


@pytest.mark.parametrize(
    "typed",
    ["", "example.org", "ftp://example.org", "https://example.org/a", "https://example.org?"],
)
def test_a_public_url_that_links_cannot_begin_with_is_refused(typed):
    with pytest.raises(Refusal, match="--public-url"):
        read_proxy_url(typed)


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        (" https://Blue-Fox.tunnel.test/ \n", "https://blue-fox.tunnel.test"),
        ("blue-fox.tunnel.test", "https://blue-fox.tunnel.test"),
        ("|  https://blue-fox.tunnel.test   |", "https://blue-fox.tunnel.test"),
        ("laptop:8470", "http://laptop:8470"),
        ("laptop.vpn.test:8470", "http://laptop.vpn.test:8470"),
        ("100.64.0.7", "http://100.64.0.7:8471"),
        ("100.64.0.7:9000/", "http://100.64.0.7:9000"),
        ("https://tisch.test:8443", "https://tisch.test:8443"),
        ("würfel.test", "https://xn--wrfel-kva.test"),
    ],
)
def test_an_outside_address_is_read_as_people_paste_it(typed, url):
    assert read_outside_address(typed, 8471) == url


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "hello",
        "two words",
        "https://a.test/join/x",
        "javascript://a.test",
        "a@b.test",
        "a." * 200,
    ],
)
def test_an_outside_address_that_links_cannot_begin_with_is_refused(typed):
    with pytest.raises(Refusal, match="needs to look like"):
        read_outside_address(typed, 8470)


@pytest.mark.parametrize("typed", ["http://127.0.0.1:8470", "localhost:8470"])
def test_the_tunnels_near_end_is_not_taken_for_its_far_end(typed):
    with pytest.raises(Refusal, match="own address"):
        read_outside_address(typed, 8470)
