"""The middleware that protects the server from the network. docs/limits.md lists its limits."""

from collections.abc import Callable

from fastapi import FastAPI
from nicegui import app

from tischrunde.campaign import Library
from tischrunde.web.address import Address
from tischrunde.web.guard import logs, notices, pages, repeats
from tischrunde.web.guard.departures import QuietDeparturesMiddleware
from tischrunde.web.guard.origins import OriginMiddleware
from tischrunde.web.guard.polling import WholePollsMiddleware
from tischrunde.web.guard.rate_limits import RateLimitMiddleware
from tischrunde.web.guard.sizes import SizeLimitMiddleware


def protect(site: FastAPI, library: Library, address: Callable[[], Address]) -> None:
    """Install all guards. Call before `ui.run_with`."""
    logs.hide_tokens(library)
    logs.drop_false_alarms()
    notices.replace_error_pages()
    # Each of these three meets an event before the one above it.
    repeats.forward_late_taps()
    pages.limit_messages()
    repeats.handle_events_once()
    app.add_middleware(WholePollsMiddleware)
    # Inside NiceGUI's own middleware, which would turn the refusal into a logged error.
    app.add_middleware(SizeLimitMiddleware)
    # The last one added meets a request first.
    site.add_middleware(QuietDeparturesMiddleware)
    site.add_middleware(RateLimitMiddleware, library=library)
    site.add_middleware(OriginMiddleware, address=address)
