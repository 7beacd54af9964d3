"""Followers trail along their leader's way between fights."""

from tests.tabletop.exploring.delve import Delve
from tischrunde.engine import Aim
from tischrunde.engine.objects import Lamp
from tischrunde.hexes import distance
from tischrunde.i18n import ENGLISH
from tischrunde.tabletop.exploring.following import Follow
from tischrunde.tabletop.figures.roster import RemoveFigure
from tischrunde.tabletop.game_master.overrides import SetHidden


def in_file(table, *followers):
    for letter in followers:
        table.do(Follow(letter, "A"), by=letter)
    return table


def test_a_tap_on_a_friend_proposes_to_follow_and_the_card_says_so(delve):
    table = delve("B A 1 2").tap("B", "A")
    assert "follows A" in ENGLISH(table.campaign.ruleset.card(table.view("A"), "B").doing)
    assert table.walk("A", "2").where("AB") == "21"


def test_followers_keep_their_order_over_short_and_long_walks(delve):
    table = in_file(delve("D C B A 1 2 3 4 5 6"), "D", "B", "C")
    assert table.walk("A", "1").where("ABCD") == "1ABC"
    assert table.walk("A", "6").where("ABCD") == "6543"
    assert "stays behind" not in table.log("A")


def test_they_take_the_leaders_way_and_no_short_cut(delve):
    table = delve(
        """
        B A . 4
         # 1 2 3
        """
    )
    path = tuple(table.marks[mark] for mark in "1234")
    run = in_file(table, "B").offers("A", "1")[0].command
    table.do(type(run)("A", path=path), by="A")
    assert table["B"].trail == tuple(table.marks[mark] for mark in "BA123")


def test_they_come_to_a_door_with_the_leader_and_through_it(delve):
    table = in_file(delve("B A 1 2+3 4 5"), "B").tap("A", key="door1")
    assert table.where("AB") == "21"
    assert table.walk("A", "5").where("AB") == "54"


def test_a_shut_door_leaves_a_follower_behind_until_it_opens(delve):
    table = in_file(delve("B+A 1 2 3"), "B")
    assert table.walk("A", "2").where("AB") == "2B"
    assert all("B cannot follow A and stays behind" in table.log(seat) for seat in "AB")
    table.do("work-object", "door1", "open")
    assert table.walk("A", "3").where("AB") == "32"
    assert table.log("B").count("stays behind") == 1


def test_a_leader_gets_back_out_of_a_dead_end_past_its_followers(delve):
    table = in_file(delve("1 2 3 4 C B A"), "B", "C").walk("A", "1")
    assert table.where("A") == "1"
    assert sorted(table.where("BC")) == ["2", "3"]


def test_those_who_follow_a_follower_come_too(delve):
    table = in_file(delve("C B A 1 2 3"), "B").do(Follow("C", "B"))
    assert table.walk("A", "3").where("ABC") == "321"


def test_walking_alone_ends_following_and_following_ones_follower_swaps_the_lead(delve):
    table = in_file(delve("1 B A 2 3"), "B").do(Follow("A", "B"), by="A")
    assert table.world.leaders == {"A": "B"}
    assert not table.walk("A", "3").world.leaders


def test_nobody_follows_in_a_fight_and_all_do_again_after_it(delve):
    table = in_file(delve("B A 1 2 3 . . . . . . . . . . . . . . . . . . . . . c"), "B")
    assert table.start_fight().walk("A", "1").where("AB") == "1B"
    assert table.do("end-fight").walk("A", "3").where("AB") == "32"


def test_a_hidden_leader_is_not_given_away_by_a_follower(delve):
    table = in_file(delve("B A 1 2"), "B").do(SetHidden("A", True))
    assert not table.view("B").leaders
    assert table.walk("A", "2").where("B") == "B"


def test_a_removed_leader_leaves_nobody_following(delve):
    assert not in_file(delve("B A"), "B").do(RemoveFigure("A")).world.leaders


def test_only_a_friend_can_be_followed_and_only_by_ones_own_figure(delve):
    table = delve("B A c")
    assert table.refused(Follow("A", "c"), by="A") == "no-leader"
    assert table.refused(Follow("A", "A"), by="A") == "no-leader"
    assert table.refused(Follow("B", "A"), by="A") == "forbidden"


def test_one_undo_takes_back_the_walk_of_all(delve):
    table = in_file(delve("B A 1 2"), "B").walk("A", "2")
    table.campaign.undo(table.master)
    assert table.where("AB") == "AB"


def test_open_ground_has_no_buttons_for_exploring_and_a_dungeon_has(delve):
    def buttons():
        return [ENGLISH(offer.label) for offer in table.offers("B") if not offer.minor]

    table = in_file(delve("C B A 1"), "C")
    assert buttons() == []
    table.put(Lamp, "1")
    assert buttons() == ["Follow A", "Search"]


def test_in_the_dark_a_follower_keeps_up_until_a_creature_comes_into_view(delve):
    torch = {"lit": "torch", "lights": {"torch": 60}}
    table = in_file(delve("B A 1 2 3 . . . . c", A=torch, c={"unaware": True}), "B")
    table.do("set-darkness", "arena", True)
    for _ in range(3):
        edge = max(table.world.scene.fog.clear - {table["c"].at})
        table.do(table.campaign.ruleset.offers(table.view("A"), "A", Aim(edge))[0].command, by="A")
        assert distance(table["A"].at, table["B"].at) == 1
        if "c" in table.view("B").figures:
            return
    raise AssertionError("The creature never came into view.")


def test_a_follower_in_heavy_armour_waits_at_the_water():
    table = Delve("kerr", "B A 1 ~ 2 3", B={"armour": "plate"})
    assert in_file(table, "B").walk("A", "3").where("AB") == "31"


def test_a_rider_follows_with_its_mount(delve):
    table = delve("B A 1 2\n . . . .").do("add-creatures", "horse", 1, "party")
    horse = list(table.world.figures)[-1]
    table.do("set-mount", "B", horse, overrule=True).do("place", "B", table.marks["B"])
    assert in_file(table, "B").walk("A", "2").where(["B", horse]) == "11"


def test_in_a_dungeon_friends_let_each_other_pass_until_a_fight_begins(delve):
    assert delve("A B 1 2+3").walk("A", "1").where("AB") == "1B"
    assert delve("A B 1 2+3").tap("A", key="door1").where("AB") == "2B"
    for table in delve("A B 1 2 3"), delve("A x 1 2+3"), delve("1 A B 2 3+4 x").start_fight():
        assert table.offers("A", "2")[0].refusal.code == "occupied"
