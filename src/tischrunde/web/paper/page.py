from tischrunde.web.sitting import Sitting


def paper_part(sitting: Sitting) -> None:
    pass
