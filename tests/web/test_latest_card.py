from tischrunde.campaign import Campaign, Entry
from tischrunde.engine import Line
from tischrunde.registry import ruleset_named
from tischrunde.rulesets.kerr.rules.improvising import Brawl
from tischrunde.web.table.log import latest_entry

KERR = ruleset_named("kerr")
BLOW = Entry("7.0", 7, (Line(title="Ghoul attacks"), Line(verdict="Hit", pop=("alrik", "−3"))))
TURN = Entry("7.2", 7, (Line(title="Turn 2", heading=True),))


def test_a_blow_stays_on_top_of_the_initiative_that_came_with_it():
    assert latest_entry([BLOW, TURN, Entry("7.3", 7, (Line(title="Initiative"),))]) is BLOW


def test_what_happens_later_replaces_it():
    later = Entry("8.0", 8, (Line(title="Initiative"),))
    assert latest_entry([BLOW, TURN, later]) is later
    assert latest_entry([TURN]) is None


def test_a_blow_whose_damage_was_thrown_later_stays_on_top_of_what_followed_from_it():
    campaign = Campaign.create(None, KERR, *KERR.skirmish(KERR.load_tables()))
    master = campaign.seating.set_preferences(campaign.seats.game_master.id, real_dice=True).id
    alrik, *_others, foe = campaign.world.figures
    campaign.submit(master, Brawl(alrik, foe))
    for total in (9, 6):
        last = campaign.answer(master, campaign.asked(master)[0].id, total)
    blow = next(campaign.chronicle(master))
    assert (blow.commit, blow.ended) == (last - 1, last)
    assert latest_entry([blow, Entry("idle", last, (Line(title="Nobody is left"),))]) is blow
