from tischrunde.web.petitions import Petition, Petitions


def test_a_seats_newer_petition_replaces_the_older_and_is_answered_once():
    petitions, answers = Petitions(), []
    old, new = (Petition("Alrik", None, "", None, answers.append) for _ in range(2))
    petitions.put("seat", old)
    petitions.put("seat", new)
    petitions.settle(old, lambda: False)
    assert petitions.first is new
    petitions.settle(new, lambda: True)
    petitions.settle(new, lambda: True)
    assert (answers, petitions.first) == ([True], None)
