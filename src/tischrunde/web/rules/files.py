from tischrunde.web.sitting import Sitting


def files_part(sitting: Sitting) -> None:
    pass
