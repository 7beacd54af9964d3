COMPLETE_RULE_SETS = ("kerr", "alpha")
"""The rule sets that have every optional part: bestiary, builder, shop, magic, lab and paper.

Tests that need those parts run over these, and the others over all of `RULE_SETS`.
"""
