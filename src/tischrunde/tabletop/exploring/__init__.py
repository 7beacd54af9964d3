"""Exploring a map between fights: following, searching, traps and exits."""
