"""What stands between the network and the table. docs/limits.md lists its limits."""

from fastapi import FastAPI
from nicegui import app

from tischrunde.campaign import Library
from tischrunde.web.address import Address
from tischrunde.web.guard import logs, notices, pages
from tischrunde.web.guard.origins import Origins
from tischrunde.web.guard.rate_limits import Floods
from tischrunde.web.guard.sizes import Sizes


def protect(site: FastAPI, library: Library, address: Address) -> None:
    """Call before `ui.run_with`."""
    logs.keep_tokens_out(library)
    notices.replace_error_pages()
    pages.limit_messages()
    # Inside NiceGUI's own middleware, which would turn the refusal into a logged error.
    app.add_middleware(Sizes)
    # The last one added meets a request first.
    site.add_middleware(Floods, library=library)
    site.add_middleware(Origins, address=address)
