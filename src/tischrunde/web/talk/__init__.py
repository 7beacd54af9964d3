"""The table between fights: the scene, who is there, and what one can do."""
