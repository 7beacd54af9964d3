"""Chat, whispers, handouts and notes."""
