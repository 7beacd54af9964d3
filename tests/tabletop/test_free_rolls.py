import pytest

from tischrunde.i18n import ENGLISH, GERMAN, Refusal
from tischrunde.tabletop.free_rolls import RollDice
from tischrunde.web.chronicle.chat_commands import ChatMessage, ChatRoll, parse_line


def newest_line(table):
    return next(table.campaign.chronicle(table.player)).lines[0]


def test_a_label_shows_while_the_roll_waits_and_in_the_log_and_record(table):
    campaign = table.campaign
    campaign.submit(table.player, RollDice("3W6 vs DX Klettern*", table.alrik))
    assert ENGLISH(table.asked().prompt.title) == "Alrik: 3W6 vs DX: Klettern*"
    table.throw(5)
    line = newest_line(table)
    assert (ENGLISH(line.title), line.verdict) == ("Alrik rolls 3W6 vs DX: Klettern*", "success")
    record = campaign.log.as_markdown(table.player, campaign.log.evenings(table.player)[0], GERMAN)
    assert "**Alrik würfelt 3W6 vs DX: Klettern\\***" in record


def test_real_dice_are_entered_as_they_lie_before_any_factor(table):
    table.campaign.submit(table.player, RollDice("2d6*10-1d4+5 # loot", table.alrik))
    assert str(table.asked().dice) == "2d6"
    with pytest.raises(Refusal, match="show 2 to 12"):
        table.throw(70)
    table.throw(7)
    table.restart()
    assert ENGLISH(table.asked().prompt.detail) == "Throw 2 of 2"
    table.throw(3)
    assert ENGLISH(newest_line(table).text) == "7 × 10 − 3 + 5 = 72"
    table.campaign.corrections.correct(table.master, table.campaign.history.head.id, 4)
    told = [ENGLISH(e.lines[0].text or "") for e in table.campaign.chronicle(table.player)]
    assert "7 × 10 − 4 + 5 = 71" in told


def test_a_check_on_divided_dice_goes_by_the_total_and_has_no_criticals(table):
    table.campaign.submit(table.player, RollDice("3d6/2 <= 9", table.alrik))
    table.throw(18)
    line = newest_line(table)
    assert (ENGLISH(line.text), line.verdict) == ("18 / 2 = 9 against 9", "success")


def test_the_table_rolls_dice_with_a_factor(table):
    table.campaign.seating.set_preferences(table.master, real_dice=False)
    table.campaign.submit(table.master, RollDice("3W6 × 10"))
    line = newest_line(table)
    shown = sum(line.throw.faces)
    assert (len(line.throw.faces), ENGLISH(line.text)) == (3, f"{shown} × 10 = {shown * 10}")


@pytest.mark.parametrize(
    "line",
    [
        *("3W6 × 10", "10x1W6", "1d6/2", "4d6dl1", "3d6<=12", "2d8 # it is a fall!", "2d8 fall"),
        *("3W6 vs DX Klettern", "1d20+2 Sprung über den Graben"),
    ],
)
def test_the_chat_rolls_the_usual_spellings_without_a_command(line):
    assert parse_line(line, [], None, ENGLISH) == ChatRoll(line, secret=False)


@pytest.mark.parametrize(
    "line",
    ["2W6 sind zu wenig", "W20 oder W12?", "d20 please", "3d6 again, really", "3 Wachen", "3x6"],
)
def test_talk_about_dice_stays_talk(line):
    assert parse_line(line, [], None, ENGLISH) == ChatMessage(line, None)


def test_a_whisper_never_becomes_a_label_for_the_game_master_to_read():
    assert parse_line("2W6 Gold klauen", [], "bob", ENGLISH) == ChatMessage(
        "2W6 Gold klauen", "bob"
    )
    assert parse_line("2W6 # Gold", [], "bob", ENGLISH) == ChatRoll("2W6 # Gold", secret=True)
    with pytest.raises(Refusal, match="To whisper"):
        parse_line("/w D the host lies", [], None, ENGLISH)


def test_an_open_roll_from_the_chat_takes_nobodys_turn_away(table):
    table.start_fight()
    due = table.campaign.waiting_for(table.player)
    table.campaign.submit(table.player, RollDice("2d6", table.alrik))
    assert table.asked()
    assert len(due) > 1
    assert set(table.campaign.waiting_for(table.player)) == set(due)
