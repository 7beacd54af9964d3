from decimal import Decimal

from tischrunde.tabletop.figures.people import AddPeople
from tischrunde.tabletop.figures.roster import SetHealth
from tischrunde.tabletop.inventory.merchants import AddStock, SetStall


def test_players_receive_only_the_stock_on_show_and_never_the_purse(table):
    table.do(AddPeople("Jasper, Odila, Wendel"))
    table.do(AddPeople("Mirko", hidden=True))
    jasper, odila, wendel, mirko = list(table.world.figures)[-4:]
    for command in (
        AddStock(jasper, typed="Plainpot (3)"),
        AddStock(jasper, typed="Xyzzyring (73519)", on_show=False),
        SetStall(jasper, purse=Decimal(48271)),
        AddStock(odila, typed="Xyzzyshut"),
        SetStall(odila, open=False),
        AddStock(wendel, typed="Xyzzyfallen"),
        SetHealth(wendel, 0),
        AddStock(mirko, typed="Xyzzyhidden"),
    ):
        table.do(command)
    assert table.channels_with("Plainpot", table.player, taps=1) == {"pages", "api"}
    assert "api" in table.channels_with("Xyzzyring", table.master, taps=0)
    table.assert_secret("Xyzzy", '"73519"', "73,519", '"48271"', "48,271")
