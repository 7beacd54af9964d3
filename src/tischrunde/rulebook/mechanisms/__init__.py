"""The parts from which a group makes rules of its own: effects, traits, conditions, manoeuvres."""
