"""Wares and money: trading, giving, dropping and burning them."""
