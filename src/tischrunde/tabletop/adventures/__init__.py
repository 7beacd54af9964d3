"""Adventures: scenes with all that belongs to them, which come into a campaign in one step."""
