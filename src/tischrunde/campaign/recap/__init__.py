"""The story so far: what a seat has seen and heard, told without dice."""
