"""The group's own articles in a campaign that is stored."""

from tischrunde.rulebook.tables.changes import Change
from tischrunde.tabletop.game_master.house_rules import ChangeRules


def test_an_article_survives_a_restart_and_can_then_be_undone(table):
    text = "One\n\n- two " + "ß" * 9000
    row = {"key": "a", "name": {"de": "A", "en": "A"}, "text": {"de": text, "en": "Short"}}
    table.campaign.submit(table.master, ChangeRules((Change("articles.a", None, row),)))
    table.restart()
    assert table.campaign.world.tables.articles["a"].text.de == text
    table.campaign.undo(table.master)
    assert table.campaign.world.tables.articles == {}
