"""One fight at each value of one number, and where it is even."""
