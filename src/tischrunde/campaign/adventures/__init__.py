"""Adventure files going out of a campaign and coming into one, and those that a rule set ships."""
