"""For the device in a player's hand: calling them, and the table on the home screen."""
