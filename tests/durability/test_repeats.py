"""Doubled, late and simultaneous commands, against a real server."""

from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from threading import Barrier

from benchmarks.kills import seated
from benchmarks.victim import Victim
from tischrunde.cli import run


def at_once(server, calls):
    barrier = Barrier(len(calls))

    def send(call):
        barrier.wait()
        return server.call(*call)

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(send, calls))


def outcomes(replies):
    return sorted(answer.get("code", "played") for _status, answer in replies)


def test_each_command_and_answer_is_played_at_most_once(tmp_path, capsys):
    campaign = seated(tmp_path / "table.tischrunde", "kerr")
    campaign.store.close()
    master = campaign.seats.game_master.token
    player, other, *_rest = (seat for seat in campaign.seats if seat.is_player)
    hero, friend = player.figures[0], other.figures[0]
    server, start = Victim(tmp_path, tmp_path / "log"), campaign.world.figures[hero].money

    def gained():
        return Decimal(server.call(master, "/view")[1]["world"]["figures"][hero]["money"]) - start

    def order(token, kind, order_id=None, **fields):
        return token, "/commands", {"command": {"kind": kind, **fields}, "id": order_id}

    grant = order(master, "grant", "a", figure=hero, money=10)
    with server:
        first, *others = at_once(server, [grant] * 6)
        assert (others, gained()) == ([first] * 5, 10)

        # Two seats spend the same purse. An id is the seat's own, so theirs may be equal.
        purse = {"figure": hero, "target": friend, "money": str(start + 10)}
        gifts = [order(token, "give", "b", **purse) for token in (master, player.token)]
        assert outcomes(at_once(server, gifts)) == ["played", "too-poor"]
        assert gained() == -start

        undo = (master, "/undo", {"id": "c"})
        assert outcomes(at_once(server, [undo] * 3)) == ["played"] * 3
        assert gained() == 10

        assert run(["serve", "--data", str(tmp_path), "--port", "0", "--lang", "en"]) == 2
        assert "Another Tischrunde is running" in capsys.readouterr().err

    with server:
        assert (server.call(*grant), server.call(*undo)[0], gained()) == (first, 200, 10)
        server.call(master, "/undo", {})
        assert (server.call(*grant), gained()) == (first, 0)
        at_once(server, [(master, "/redo", {"id": "d"})] * 3)
        assert gained() == 10

        server.call(*order(player.token, "check", figure=hero, attribute="st"))
        (asked,) = server.call(master, "/pending")[1]["requests"]
        answers = [(t, f"/requests/{asked['id']}", {"answer": 9}) for t in (master, player.token)]
        assert outcomes(at_once(server, answers * 2)) == ["played", "stale", "stale", "stale"]

        table = server.call(master, "/offers")[1]
        begin = {"command": table["offers"][0]["command"], "moment": table["moment"]}
        assert outcomes(at_once(server, [(master, "/commands", begin)] * 2)) == ["played", "stale"]
        late = {**order(master, "grant", figure=hero, money=1)[2], "moment": table["moment"]}
        assert (server.call(master, "/commands", late)[1]["code"], gained()) == ("stale", 10)
