from tests.campaign.adventures.sample import SECRETS, bring_in, sample


def test_an_adventure_that_has_come_in_reaches_no_player(table):
    bring_in(table.campaign, sample(table.rules))
    master = "".join(table.received(table.master, taps=0).values())
    # The letter's text comes with a tap, and the character has stayed out.
    assert {word for word in SECRETS if word not in master} <= {"Xcome", "Xdebts"}
    table.assert_secret(*SECRETS, "Moonstone", "Grub ", "Omens", "Wendel")
