"""The checks for searching and for traps, and exits. § none: our ruling"""

from tischrunde.rulesets.alpha.rules.called_checks import CHECKS
from tischrunde.rulesets.alpha.rules.improvising import Harm
from tischrunde.rulesets.alpha.rules.objects.handling import ObjectAction
from tischrunde.rulesets.alpha.rules.world import World
from tischrunde.tabletop.exploring import exits, searching, traps


class Search(searching.Search[World], kind="search"):
    rules = CHECKS
    on = "skills.searching"


class SearchAt(searching.SearchAt[World], ObjectAction, kind="search-at"):
    rules = CHECKS
    on = Search.on


class DisarmTrap(traps.DisarmTrap[World], ObjectAction, kind="disarm-trap"):
    rules = CHECKS
    on = "skills.tinkering"


class SpringTrap(traps.SpringTrap[World], kind="spring-trap"):
    rules = CHECKS
    harm = Harm


class AskToLeave(exits.AskToLeave[World], ObjectAction, kind="ask-to-leave"):
    pass
