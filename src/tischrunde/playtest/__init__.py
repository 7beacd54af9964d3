"""The playtest report: what a campaign's real evenings show about its rules."""
