from tischrunde.web.sitting import Sitting


def book_part(sitting: Sitting) -> None:
    pass
