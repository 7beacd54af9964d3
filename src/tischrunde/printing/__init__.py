"""A4 PDFs: character sheets, the turn on one page, the group's tables and our rulings.

A document is a tree of `blocks`. `pdf.render` words it and hands it to the one Typst template.
"""
