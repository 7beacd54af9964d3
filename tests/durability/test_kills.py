from benchmarks.kills import kill_repeatedly


def test_what_was_acknowledged_outlives_a_kill(tmp_path):
    counts = kill_repeatedly(tmp_path, kills=3)
    assert counts["acknowledged"] >= 3
    assert (counts["lost"], counts["wrong"], counts["damaged"]) == (0, 0, 0)
