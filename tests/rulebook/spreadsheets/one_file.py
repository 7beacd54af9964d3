"""Importing a single file, which is what most tests do."""

from tischrunde.rulebook.spreadsheets.choosing import import_files


def import_file(tables, data, source, section=None, take=()):
    return import_files(tables, [(data, source)], section, take)
