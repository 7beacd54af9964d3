"""A secret article reaches no player: not its title, its text or its chapter."""

from tests.play.secrecy.received import CHANNELS, holds
from tests.play.secrecy.test_unknown_rows import change_unsaved
from tischrunde.rulebook.tables.changes import Change
from tischrunde.tabletop.game_master.house_rules import ChangeRules
from tischrunde.tabletop.inventory.transfers import Grant


def both(text):
    return {"de": text, "en": text}


def article(key, title, text, chapter=None, secret=True):
    row = {"key": key, "name": both(title), "text": both(text), "unknown": secret}
    return Change(f"articles.{key}", None, row | {"chapter": chapter and both(chapter)})


def first_chapter(table):
    """The one at which the rule book lies open."""
    return next(iter(table.campaign.ruleset.book().chapters.values())).en


def test_a_secret_article_stays_with_the_game_master_beside_an_open_one(table):
    rows = (
        article("xyzzy", "Xyzzy", "Plugh", first_chapter(table)),
        article("apart", "Xyzzy apart", "Plugh", "Frobozz"),
        article("open", "Manners", "Grue", first_chapter(table), secret=False),
    )
    table.do(ChangeRules(rows))
    master = table.received(table.master)
    assert [channel for channel in CHANNELS if holds(master[channel], "Xyzzy")] == list(CHANNELS)
    assert table.channels_with("Grue", table.player) >= {"pages", "api", "pdfs"}
    table.assert_secret("Xyzzy", "Plugh", "Frobozz", "Secret article")


def test_opening_an_article_shows_no_earlier_text_and_undo_hides_it_again(table):
    table.do(ChangeRules((article("king", "Xyzzy", "Plugh", first_chapter(table)),)))
    rewritten = Change("articles.king.text", both("Plugh"), both("Grue"))
    table.do(ChangeRules((rewritten, Change("articles.king.unknown", True, False))))
    got = table.received(table.player)
    assert holds(got["pages"], "Grue") and holds(got["pdfs"], "Grue")
    assert not holds("".join(got.values()), "Plugh")
    table.campaign.undo(table.master)
    table.assert_secret("Xyzzy", "Plugh", "Grue", seats=(table.player,))


def test_an_article_with_the_key_of_a_ware_or_spell_neither_hides_it_nor_is_found(table):
    ware, spell = (next(iter(getattr(table.world.tables, name))) for name in ("weapons", "spells"))
    table.do(ChangeRules(tuple(article(key, f"Xyzzy {key}", "Plugh") for key in (ware, spell))))
    table.do(Grant(table.hero, ware))
    change_unsaved(table.campaign, table.hero, spells=(spell,))
    view = table.campaign.view(table.player)
    assert view.tables.articles == {}
    assert view.figures[table.hero].spells == (spell,) and ware in view.figures[table.hero].items
