import pytest

from tischrunde.i18n import Refusal
from tischrunde.web.address import Address, read_proxy_url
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
