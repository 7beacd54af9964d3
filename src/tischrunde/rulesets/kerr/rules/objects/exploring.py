"""The checks for searching and for traps, and exits. § none: our ruling"""

from tischrunde.rulesets.kerr.rules.improvising import Harm
from tischrunde.rulesets.kerr.rules.objects.handling import ObjectAction
from tischrunde.rulesets.kerr.rules.skills.called_checks import CHECKS
from tischrunde.rulesets.kerr.rules.world import World
from tischrunde.tabletop.exploring import exits, searching, traps


class Search(searching.Search[World], kind="search"):
    rules = CHECKS
    on = "iq"


class SearchAt(searching.SearchAt[World], ObjectAction, kind="search-at"):
    rules = CHECKS
    on = Search.on


class DisarmTrap(traps.DisarmTrap[World], ObjectAction, kind="disarm-trap"):
    rules = CHECKS
    on = "dx"


class SpringTrap(traps.SpringTrap[World], kind="spring-trap"):
    rules = CHECKS
    harm = Harm


class AskToLeave(exits.AskToLeave[World], ObjectAction, kind="ask-to-leave"):
    pass
