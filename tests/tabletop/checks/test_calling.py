from dataclasses import replace

import pytest

from tischrunde.engine import Waivable, evolve
from tischrunde.i18n import ENGLISH
from tischrunde.rulesets.kerr.rules.skills.learning import AllowLearning
from tischrunde.tabletop.checks.kinds import CheckChoice
from tischrunde.tabletop.figures.roster import RemoveFigure
from tischrunde.tabletop.free_rolls import RollDice
from tischrunde.tabletop.map.sending import SendFigures


def call(village, *figures, on=None, **more):
    return village.command("call-for-check", figures, on or village.usual, **more)


def test_each_player_throws_an_open_check_and_everyone_reads_it(village):
    village.do(call(village, "A", "B", "A", question="Seen it?"))
    (asked,) = village.campaign.asked(village.seats["A"])
    assert ENGLISH(asked.prompt.detail).startswith("Seen it? · ") and 0 < asked.prompt.chance < 1
    village.throw(village.good, by="A")
    assert village.campaign.waiting_for(village.seats["A"]) == ["B"]
    assert village.card("B")[0].startswith("Runa") and "Seen it?" in village.card("B")[0]


def test_the_game_master_reads_a_blind_check_in_one_card(village):
    village.do(call(village, "A", "B", village.pedlar, question="Ambush", blind=True))
    assert "Runa" in ENGLISH(village.campaign.asked(village.master)[0].prompt.title)
    village.throw(village.good).restart()
    head, *results = village.throw(village.bad, village.bad).card()
    assert head.startswith("Blind check: ") and head.endswith("Ambush · Only for you")
    assert [line.partition(":")[0] for line in results] == ["Runa", "Pim", "Jasper"]
    tones = [line.tone for line in next(village.campaign.chronicle(village.master)).lines]
    assert tones == ["", "good", "bad", "bad"]


@pytest.mark.parametrize("opposed", [False, True])
def test_nothing_that_happens_to_a_blind_check_reaches_a_player(village, opposed):
    campaign, master, before = village.campaign, village.master, village.all_known_to("A")
    blind = call(village, "A", "B", blind=True)
    if opposed:
        blind = village.command("opposed-check", "A", "B", village.usual, blind=True)

    def correct():
        campaign.corrections.correct(
            master, campaign.corrections.last_throw(master).id, village.bad
        )

    for step in (
        lambda: village.do(blind),
        lambda: village.throw(village.good),
        correct,
        lambda: village.throw(village.good),
        correct,
        lambda: campaign.undo(master),
        lambda: campaign.redo(master),
        lambda: village.do(blind),
        lambda: campaign.cancel_request(master, campaign.asked(master)[0].id),
        lambda: village.do(blind),
        lambda: campaign.cancel(master, campaign.asked(master)[0].action),
    ):
        step()
        assert village.all_known_to("A") == before
        assert campaign.corrections.last_throw(village.seats["A"]) is None


def test_a_secret_free_roll_is_as_quiet_when_corrected_or_cancelled(village):
    campaign, master, before = village.campaign, village.master, village.all_known_to("A")
    village.do(RollDice("1d6*10+1d4", seen_by="game master")).throw(2)
    campaign.corrections.correct(master, campaign.corrections.last_throw(master).id, 3)
    campaign.cancel_request(master, campaign.asked(master)[0].id)
    assert village.all_known_to("A") == before


def test_an_announced_check_tells_those_in_its_scene_only_that_dice_fell(village):
    village.do(SendFigures(("B",), "road"))
    elsewhere = village.log("B")
    village.do(call(village, "A", question="Ambush", blind=True, announced=True))
    assert village.throw(village.good).card("A") == ["The game master rolls behind the screen"]
    assert village.log("B") == elsewhere


def test_a_blind_check_goes_on_without_a_removed_figure(village):
    village.do(call(village, village.pedlar, "A", blind=True), RemoveFigure(village.pedlar))
    assert not village.throw(village.good).campaign.asked(village.master)


def test_a_persons_open_check_shows_no_value(village):
    village.do(call(village, village.pedlar)).throw(village.good)
    assert village.card("A")[0].startswith("Jasper")
    assert "10" not in village.card("A")[0] and "Sixes" not in village.card("A")[0]


def test_only_an_open_check_counts_towards_learning(kerr):
    riding = call(kerr, "A", on=CheckChoice("skills.riding"))
    kerr.do(AllowLearning("A", "riding", overrule=True), replace(riding, blind=True)).throw(6)
    assert kerr["A"].learning == {"riding": 0}
    assert kerr.do(riding).throw(6, by="A")["A"].learning == {"riding": 1}


def test_armour_keeps_a_figure_from_swimming_unless_overruled(kerr):
    armoured = evolve(kerr["A"], armour="plate", items={"plate": 1})
    kerr.do(kerr.command("edit-figure", "A", armoured))
    assert isinstance(kerr.refusal(call(kerr, "A", on=CheckChoice("skills.swimming"))), Waivable)


def test_a_modifier_is_dice_for_a_save_and_points_for_a_skill(alpha):
    def dice(kind, modifier):
        alpha.do(call(alpha, alpha.pedlar, on=CheckChoice(kind, modifier), blind=True))
        return str(alpha.campaign.asked(alpha.master)[-1].dice)

    assert (dice("magic", -1), dice("skills.searching", 2)) == ("3d6", "1d6+2")
    alpha.do(call(alpha, alpha.pedlar, on=CheckChoice("magic", -9), blind=True))
    assert alpha.card()[1] == "Jasper: 0 sixes | no save"


def test_bad_input_is_refused(village):
    for command, code in (
        (call(village), "nobody"),
        (call(village, "Z"), "no-such-figure"),
        (call(village, "A", on=CheckChoice("luck")), "unknown-key"),
        (call(village, "A", on=replace(village.usual, modifier=100)), "out-of-range"),
        (call(village, "A", question="?" * 301), "too-long"),
    ):
        assert village.refusal(command).code == code


def test_alpha_has_no_extra_die_and_no_lone_reflex_roll(alpha):
    assert alpha.refusal(call(alpha, "A", on=CheckChoice("magic", 0, True))).code == "malformed"
    assert alpha.refusal(call(alpha, "A", on=CheckChoice("reflexes"))).code == "only-opposed"
