"""A secret article reaches no player: not its title, its text or its chapter."""

from tests.play.secrecy.received import CHANNELS, holds
from tischrunde.rulebook.tables.changes import Change
from tischrunde.tabletop.game_master.house_rules import ChangeRules
from tischrunde.tabletop.inventory.transfers import Grant


def both(text):
    return {"de": text, "en": text}


def article(key, title, text, chapter=None, secret=True):
    row = {"key": key, "name": both(title), "text": both(text), "unknown": secret}
    return Change(f"articles.{key}", None, row | {"chapter": chapter and both(chapter)})


def test_a_secret_article_stays_with_the_game_master_beside_an_open_one(table):
    secret = article("xyzzy", "Xyzzy", "Plugh", "Frobozz")
    table.do(ChangeRules((secret, article("open", "Manners", "Grue", secret=False))))
    master = table.received(table.master)
    assert [channel for channel in CHANNELS if holds(master[channel], "Xyzzy")] == list(CHANNELS)
    assert table.channels_with("Grue", table.player) >= {"pages", "api", "pdfs"}
    table.assert_secret("Xyzzy", "Plugh", "Frobozz", "Secret article")


def test_opening_an_article_shows_no_earlier_text_and_undo_hides_it_again(table):
    table.do(ChangeRules((article("king", "Xyzzy", "Plugh"),)))
    rewritten = Change("articles.king.text", both("Plugh"), both("Grue"))
    table.do(ChangeRules((rewritten, Change("articles.king.unknown", True, False))))
    got = table.received(table.player)
    assert holds(got["pages"], "Grue") and not holds("".join(got.values()), "Plugh")
    table.campaign.undo(table.master)
    table.assert_secret("Xyzzy", "Plugh", "Grue", seats=(table.player,))


def test_an_article_with_the_key_of_a_ware_or_spell_neither_hides_it_nor_is_found(table):
    ware = next(iter(table.world.tables.weapons))
    table.do(Grant(table.hero, ware))
    before = table.campaign.view(table.player).figures
    spells = {key for figure in before.values() for key in figure.spell_keys}
    assert spells
    table.do(ChangeRules(tuple(article(k, f"Xyzzy {k}", "Plugh") for k in (ware, *spells))))
    table.do(Grant(table.friend, ware))
    view = table.campaign.view(table.player)
    assert view.tables.articles == {}
    assert view.figures == before | {table.friend: view.figures[table.friend]}
    assert view.figures[table.friend].spell_keys == before[table.friend].spell_keys
