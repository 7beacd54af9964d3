"""What stands between the network and the table. docs/limits.md lists its limits."""

from fastapi import FastAPI

from tischrunde.campaign import Library
from tischrunde.web.address import Address
from tischrunde.web.guard import logs, notices, pages
from tischrunde.web.guard.floods import Floods
from tischrunde.web.guard.origins import Origins
from tischrunde.web.guard.sizes import Sizes


def protect(site: FastAPI, library: Library, address: Address) -> None:
    logs.keep_tokens_out(library)
    notices.replace_error_pages()
    pages.limit_messages()
    # The last one added meets a request first.
    site.add_middleware(Sizes)
    site.add_middleware(Floods, library=library)
    site.add_middleware(Origins, address=address)
