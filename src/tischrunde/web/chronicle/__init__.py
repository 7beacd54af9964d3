"""The chronicle: chat, the searchable log, notes, handouts and an evening's record."""
