from tischrunde.web.sitting import Sitting


def editor_part(sitting: Sitting) -> None:
    pass
