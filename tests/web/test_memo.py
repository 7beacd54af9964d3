from tischrunde.web.kit import Memo


def test_only_new_and_changed_items_are_made_again():
    made = []
    memo = Memo(lambda item: made.append(item) or item.upper())
    assert memo({1: "a", 2: "b"}) == {1: "A", 2: "B"}
    assert list(memo({3: "c", 2: "x", 1: "a"}).items()) == [(3, "C"), (2, "X"), (1, "A")]
    assert made == ["a", "b", "c", "x"]


def test_an_item_that_has_gone_is_forgotten():
    made = []
    memo = Memo(made.append)
    for items in ({1: "a"}, {}, {1: "a"}):
        memo(items)
    assert made == ["a", "a"]
