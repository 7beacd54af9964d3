import pytest

from tischrunde.tabletop.checks.mentions import checks_in


def found(village, text):
    kinds = village.campaign.history.codec.commands["call-for-check"].rules.kinds(village.world)
    return [(text[m.start : m.end], m.on.kind, m.on.modifier) for m in checks_in(text, kinds)]


def test_kerrs_checks_are_found_in_both_languages(kerr):
    text = (
        "Eine IQ-Probe, sonst DX −2. Probe auf Stärke+1 oder Reiten; an iq check -3, a Sword check."
    )
    assert found(kerr, text) == [
        ("IQ-Probe", "iq", 0),
        ("DX −2", "dx", -2),
        ("Probe auf Stärke+1", "st", 1),
        ("Reiten", "skills.riding", 0),
        ("iq check -3", "iq", -3),
        ("Sword check", "skills.sword", 0),
    ]


def test_the_dice_of_a_check_belong_to_it(kerr):
    assert found(kerr, "3W6 gegen IQ, or 3d6 vs. DX −1, but 3W6 gegen 12") == [
        ("3W6 gegen IQ", "iq", 0),
        ("3d6 vs. DX −1", "dx", -1),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "ST 12, DX 9",
        "Ein Schwert, ein Schild",
        "sie reiten",
        "ST −1W6",
        "Obst-Probe",
        "IQ – 3 Leute",
    ],
)
def test_values_things_and_everyday_words_are_no_checks(kerr, text):
    assert found(kerr, text) == []


def test_alphas_checks_are_found_in_both_languages(alpha):
    text = "Rettungswurf gegen Magia −1, save against the mundane, Suchen +2, Reflexvergleich"
    assert found(alpha, text) == [
        ("Rettungswurf gegen Magia −1", "magic", -1),
        ("save against the mundane", "mundane", 0),
        ("Suchen +2", "skills.searching", 2),
        ("Reflexvergleich", "reflexes", 0),
    ]


def test_rules_without_checks_find_none():
    assert list(checks_in("IQ-Probe", ())) == []
