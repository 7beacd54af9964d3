"""A group's own traits, conditions and manoeuvres at work, under any rules."""
