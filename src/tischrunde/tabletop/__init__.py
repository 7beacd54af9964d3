"""The commands and events that all rule sets share."""
