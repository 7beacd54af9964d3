"""The JSON API."""

from fastapi import FastAPI

from tischrunde.campaign import Library


def application(library: Library) -> FastAPI:
    return FastAPI()
