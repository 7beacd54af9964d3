"""The pages. They show what a `RuleSet` and a `Campaign` hand them, and hold no rule."""
