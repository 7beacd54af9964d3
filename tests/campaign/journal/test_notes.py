import pytest


@pytest.mark.parametrize(
    ("base", "here", "elsewhere", "saved"),
    [
        ("a", "b", "a", "b"),
        ("a\nb\nc", "A\nb\nc", "a\nb\nc\nd", "A\nb\nc\nd"),
        ("a\nb\nc", "a\nc", "a\nb\nC", "a\nC"),
        ("", "rope", "oil", "oil\nrope"),
        ("a", "a\nrope", "a\noil", "a\noil\nrope"),
        ("owes 5", "owes 6", "owes 7", "owes 7\nowes 6"),
        ("a\nb", "", "a\nb!", "b!\n"),
        ("", "Ask the host", "Ask the", "Ask the host"),
        ("", "Ask the", "Ask the host", "Ask the host"),
    ],
)
def test_notes_from_two_devices_lose_nothing_and_may_be_sent_twice(
    table, base, here, elsewhere, saved
):
    table.campaign.journal.write_notes(table.player, elsewhere)
    for _ in range(2):
        table.campaign.journal.write_notes(table.player, here, base)
        assert table.campaign.journal.notes(table.player) == saved
