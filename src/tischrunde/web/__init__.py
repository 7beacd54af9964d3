"""The server and its pages. They show what a `RuleSet` and a `Campaign` give, and hold no rule."""
