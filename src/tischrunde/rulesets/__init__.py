"""One package for each rule set. `tischrunde.registry` lists them."""
