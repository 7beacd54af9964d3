import pytest

from tests.rulesets.complete import COMPLETE_RULE_SETS
from tests.rulesets.extra import EXTRA_RULE_SETS
from tests.tabletop.village import Village
from tischrunde.campaign import Campaign
from tischrunde.engine import FOES, PARTY, Attitude, evolve
from tischrunde.hexes import distance
from tischrunde.i18n import ENGLISH, Name, Refusal
from tischrunde.registry import RULE_SETS, ruleset_named
from tischrunde.tabletop.figures.people import AddPeople, RenameFigure, read_people
from tischrunde.tabletop.figures.roster import AddCharacter
from tischrunde.tabletop.game_master.sides import ChangeSide, NameSide
from tischrunde.tabletop.map.scenes import CopyScene, DeleteScene, PrepareScene, ShowScene


@pytest.fixture(params=COMPLETE_RULE_SETS)
def village(request):
    return Village(request.param)


def newest(table, count=1):
    return list(table.world.figures.values())[-count:]


def test_a_list_has_names_and_roles():
    people = read_people(" Odila (Schulzin, alt), Jasper;\n\nMirko ()\r\nHans (der (Große")
    assert [(name.de, role and role.de) for name, role in people] == [
        ("Odila", "Schulzin, alt"),
        ("Jasper", None),
        ("Mirko", None),
        ("Hans (der (Große", None),
    ]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (" ,\n", "Name 1 to 50 people"),
        ("a," * 51, "Name 1 to 50 people"),
        ("(smith)", "A name has 1 to 120"),
        (f"Odila ({'x' * 121})", "120 is the most"),
        ("(" * 5001, "5,000 is the most"),
    ],
    ids=["none", "many", "no name", "long role", "long list"],
)
def test_a_bad_list_is_refused_with_its_cause(typed, cause):
    with pytest.raises(Refusal) as refused:
        read_people(typed)
    assert cause in ENGLISH(refused.value)


def test_people_are_neutral_share_a_side_and_keep_their_values_secret(village):
    odila, first, second = newest(village.do(AddPeople("Odila (mayor), Guard, Guard")), 3)
    assert [f.name.en for f in (odila, first, second)] == ["Odila", "Guard", "Guard 2"]
    assert odila.side == village[village.pedlar].side
    assert village.world.attitude(odila.side) is Attitude.NEUTRAL
    seen = village.view("A").figures[odila.id]
    assert (seen.role, seen.veiled) == (Name("mayor", "mayor"), True)


@pytest.mark.parametrize("rules", [*RULE_SETS, *EXTRA_RULE_SETS])
def test_a_person_has_values_that_any_rules_can_store_and_play(rules, monkeypatch):
    monkeypatch.setitem(RULE_SETS, rules, (RULE_SETS | EXTRA_RULE_SETS)[rules])
    ruleset = ruleset_named(rules)
    campaign = Campaign.create(None, ruleset, *ruleset.skirmish(ruleset.load_tables()))
    campaign.submit(campaign.seats.game_master.id, AddPeople("Odila"))
    odila = list(campaign.world.figures.values())[-1]
    odila.check(campaign.world.tables)
    assert isinstance(odila, ruleset.figure_type)
    assert odila in campaign.world.on_map
    assert Campaign(campaign.store).world == campaign.world


def test_anyone_can_be_made_in_a_scene_that_is_not_shown_and_no_log_tells(village):
    village.do(PrepareScene(Name("Gruft", "Crypt"), size=(12, 9), scene="barrow"))
    logs, view = (village.log(), village.log("A")), village.view("A")
    breed, stranger = (
        next(iter(village.world.tables.creatures)),
        village.command("add-stranger", "Bo", 9, 9, 9),
    )
    village.do(
        AddPeople("Hermit", scene="barrow"),
        AddPeople("Scout", Attitude.ALLIED, scene="road"),
        village.command("add-creatures", breed, scene="barrow", unaware=True),
        evolve(stranger, scene="barrow", unaware=True),
    )
    made = newest(village, 4)
    assert [(f.scene, f.at is not None, f.unaware) for f in made] == [
        ("barrow", True, False),
        ("road", False, False),
        ("barrow", True, True),
        ("barrow", True, True),
    ]
    village.do(ChangeSide(made[0].id), NameSide("Scouts", made[1].side, Attitude.HOSTILE))
    assert (village.log(), village.log("A")) == logs
    assert village.view("A") == view
    assert village.refusal(AddPeople("Odila", scene="nowhere")).code == "no-such-scene"


def test_on_a_map_allies_arrive_with_the_party_and_neutrals_apart_from_both_fronts(village):
    village.do(PrepareScene(Name("Weg", "Road"), size=(20, 12), scene="road"), ShowScene("road"))
    for attitude in Attitude:
        village.do(AddPeople(attitude.value, attitude))
    ally, neutral, foe = newest(village, 3)
    assert foe.side == FOES
    assert min(distance(ally.at, village[key].at) for key in "AB") == 1
    assert min(distance(neutral.at, other.at) for other in (ally, foe)) > 5


def test_people_are_copied_and_deleted_with_their_scene(village):
    village.do(AddPeople("Hermit (wise)", scene="barrow"), CopyScene("barrow"))
    hermit, twin = newest(village, 2)
    assert (twin.role, twin.side) == (hermit.role, hermit.side)
    assert hermit.id not in village.do(DeleteScene("barrow")).world.figures


def test_name_and_role_can_be_changed(village):
    def after(*typed):
        jasper = village.do(RenameFigure(village.pedlar, *typed))[village.pedlar]
        return jasper.name.en, jasper.role and jasper.role.en

    assert after("Kaspar") == ("Kaspar", "pedlar")
    assert after("Kaspar", " spy ") == ("Kaspar", "spy")
    assert after("Kaspar", "") == ("Kaspar", None)
    assert village.refusal(RenameFigure(village.pedlar, " ")).code == "bad-name"
    assert village.refusal(RenameFigure(village.pedlar, "K", "x" * 121)).code == "too-long"


def test_a_player_brings_no_role_and_no_unawareness(village):
    sly = evolve(village["A"], role=Name("König", "king"), unaware=True)
    (added,) = newest(village.do(AddCharacter(sly), by="A"))
    assert (added.side, added.role, added.unaware) == (PARTY, None, False)
