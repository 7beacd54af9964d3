from functools import partial

from tischrunde.web.kit.redrawn import does_same


def buying(ware, shop=print):
    return lambda: shop(ware)


def selling(ware, shop=print):
    return lambda: shop(ware)


def test_callbacks_do_the_same_with_the_same_code_and_equal_values():
    cart = []
    assert does_same(buying(("rope", 2)), buying(("rope", 2)))
    assert does_same(partial(cart.append, buying("rope")), partial(cart.append, buying("rope")))


def test_other_code_or_other_values_do_something_else():
    assert not does_same(buying("rope"), buying("torch"))
    assert not does_same(buying("rope"), selling("rope"))
    assert not does_same(buying(1), buying(True))
    assert not does_same(buying("rope", [].append), buying("rope", [].append))
    assert not does_same(partial(print, sep="a"), partial(print, end="a"))
    assert not does_same(*[lambda ware=ware: ware for ware in ("rope", "torch")])


def test_a_callback_that_holds_itself_is_compared_only_so_far():
    def looping():
        def again():
            return again

        return again

    assert not does_same(looping(), looping())
