from tischrunde.tabletop.inventory.transfers import Grant
from tischrunde.tabletop.notes import SetNote
from tischrunde.tabletop.random_tables.editing import SetRandomTable
from tischrunde.tabletop.random_tables.results import LayOutLoot, ReadOutResult, RollRandomTable


def test_notes_and_random_tables_reach_no_player(table):
    table.do(Grant(table.hero, thing="Key"))
    own = table.world.figures[table.hero]
    for about in (table.world.shown, own.id, table.foe, own.things[0].id, "goods.torch"):
        table.do(SetNote(about, "Xyzzy"))
    for name, result in (("Plugh", "Frotz"), ("Yoho", "Heard. Loot: a ring [Gnusto]")):
        table.do(SetRandomTable(f"1 {result}\n2 {result}", name))
        table.do(RollRandomTable(key := list(table.world.random_tables)[-1]))
    table.do(ReadOutResult(key))
    table.do(LayOutLoot(key))
    secrets = "Xyzzy", "Plugh", "Frotz", "Yoho", "Gnusto"

    master = table.received(table.master, taps=0)
    assert all(word in master[channel] for word in secrets for channel in ("pages", "api"))
    shown = table.received(table.player, taps=0)["pages"]
    assert '"Heard."' in shown and "Ring" in shown
    table.assert_secret(*secrets)
