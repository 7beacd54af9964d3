"""KERR's part of the playtest report. It fulfils `tischrunde.playtest.protocol.Playtest`."""

from tischrunde.rulesets.kerr.lab.playtest.occasions import OCCASIONS
from tischrunde.rulesets.kerr.lab.playtest.usage import uses
