"""The parts of a fight that all rule sets share."""
