"""Alpha's part of the playtest report. It fulfils `tischrunde.playtest.protocol.Playtest`."""

from tischrunde.rulesets.alpha.lab.playtest.occasions import OCCASIONS
from tischrunde.rulesets.alpha.lab.playtest.usage import uses
