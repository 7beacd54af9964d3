"""The JSON API: the pages' seats and permissions, for programs."""

from functools import cache, partial

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Receive, Scope, Send

from tischrunde.campaign import Library
from tischrunde.i18n import Refusal
from tischrunde.web.api import middleware


def built_when_asked(library: Library) -> ASGIApp:
    """The `application`, for a start that does not wait for it. Most tables never use it."""
    built = cache(partial(application, library))

    async def api(scope: Scope, receive: Receive, send: Send) -> None:
        await built()(scope, receive, send)

    return api


def application(library: Library) -> FastAPI:
    from tischrunde.web.api import routes
    from tischrunde.web.api.openapi import describe

    # FastAPI's own documentation pages would load their scripts from outside.
    api = FastAPI(docs_url=None, redoc_url=None, redirect_slashes=False)
    api.state.library = library
    api.include_router(routes.router)
    api.add_middleware(middleware.AuthMiddleware)
    for error in (Refusal, RequestValidationError, HTTPException):
        api.add_exception_handler(error, middleware.error_response)
    api.openapi = cache(lambda: describe(api))  # type: ignore[method-assign]
    return api
