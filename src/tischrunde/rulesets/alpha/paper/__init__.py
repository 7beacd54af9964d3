"""Alpha on paper."""
