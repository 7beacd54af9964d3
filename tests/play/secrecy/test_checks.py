from tischrunde.tabletop.checks.kinds import CheckChoice
from tischrunde.tabletop.game_master.overrides import SetSecret

KINDS = {"kerr": "iq", "alpha": "skills.searching"}


def test_players_receive_nothing_of_blind_checks_nor_an_opponents_secret_values(table):
    commands, kind = table.campaign.history.codec.commands, KINDS[table.rules]
    call, oppose = commands["call-for-check"], commands["opposed-check"]
    party, telling = (table.hero, table.friend), CheckChoice(kind, 73)
    table.do(SetSecret(table.foe, True))
    table.do(oppose(table.hero, table.foe, CheckChoice(kind), telling, question="Plainprice"))
    table.campaign.answer(table.player, table.campaign.asked(table.player)[0].id)
    table.do(call(party, telling, "Xyzzyambush", blind=True, announced=True))
    table.do(oppose(table.foe, table.hero, telling, question="Xyzzysneak", blind=True))
    table.campaign.seating.set_preferences(table.master, real_dice=True)
    table.do(call(party, telling, "Xyzzyopen", blind=True))

    master = table.received(table.master, taps=0)
    for word in ("Xyzzyambush", "Xyzzysneak", "Xyzzyopen", "+73", "Blind check:"):
        assert word in master["pages"] and word in master["api"]
    assert table.channels_with("Plainprice", table.player, taps=0) >= {"pages", "api"}
    table.assert_secret("Xyzzy", " +73", "Blind check:")
