"""KERR: 3W6 under an attribute, hex combat, field magic. One module per topic of the text."""
