"""The `serve` command."""

import gc
import os
import random
import socket
import sys
import threading
import webbrowser
from argparse import Namespace
from contextlib import closing
from importlib import import_module
from pathlib import Path
from urllib.parse import urlsplit

from tischrunde.campaign import Library
from tischrunde.cli.campaigns.data_folder import DATA, data_folder
from tischrunde.cli.campaigns.running import published, running_link
from tischrunde.cli.options import HOUSE_RULES, LANG, language_of
from tischrunde.cli.output import print_error, print_lines
from tischrunde.cli.parser import Option
from tischrunde.i18n import Language, Refusal, _
from tischrunde.registry import ruleset_of
from tischrunde.web.address import Address, read_proxy_url
from tischrunde.web.hosting.networks import find_networks
from tischrunde.web.hosting.ports import USUAL_PORTS, open_free_port, open_port

STARTING_SECONDS = 30
"""How long a second start waits for a table that is still opening its campaigns."""
OBJECTS_PER_COLLECTION = 50_000
"""With Python's 700, the collector would interrupt the start and each move many times."""

PARAMETERS = (
    DATA,
    Option(
        "--port",
        "N",
        _("The port. 0 takes any free one. Default: 8470, or the next that is free."),
        int,
        minimum=0,
        maximum=65535,
    ),
    Option("--lan", None, _("Let other devices in the same network join.")),
    Option("--public-url", "URL", _("The address of your HTTPS proxy. Invitations then use it.")),
    Option("--no-browser", None, _("Only print the link.")),
    Option("--seed", "N", _("Roll repeatable dice, for demonstrations and tests."), int),
    HOUSE_RULES,
    LANG,
)
EXAMPLE = _("tischrunde serve --lan")


def command(args: Namespace) -> None:
    language = language_of(args.lang)
    folder = data_folder(args.data)
    try:
        _serve(args, language, folder)
    except Refusal as refusal:
        # A script, or an option that the running table may lack, needs to hear that it failed.
        plain = args.seed is None and not (
            args.no_browser or args.lan or args.public_url or args.house_rules
        )
        patience = {"port-in-use": 0, "folder-in-use": STARTING_SECONDS}.get(refusal.code)
        link = running_link(folder, patience) if plain and patience is not None else None
        if link is None or args.port not in (None, urlsplit(link).port):
            raise
        print_lines(language, _("The table is already running:"), f"\n    {link}\n")
        webbrowser.open(link)
    else:
        print_lines(language, _("The table is closed. Everything is saved."))


def _serve(args: Namespace, language: Language, folder: Path) -> None:
    gc.set_threshold(OBJECTS_PER_COLLECTION)
    proxy_url = None if args.public_url is None else read_proxy_url(args.public_url)
    rng = None if args.seed is None else random.Random(args.seed)
    tables = {}
    if args.house_rules:
        ruleset = ruleset_of(args.house_rules)
        tables[ruleset.id] = ruleset.load_tables(args.house_rules)
    # The port comes first, so that a start that fails leaves the campaigns alone.
    with _listen(args) as opened, closing(Library(folder, rng)) as library:
        library.house_rules.update(tables)
        port, networks = opened.getsockname()[1], find_networks() if args.lan else ()
        address = Address(port, args.lan, proxy_url, networks)
        link = f"{address.local_url}/host/{library.host_token}"
        for path, reason in library.unreadable.items():
            problem = _("{file} could not be opened: {reason}", file=str(path), reason=reason)
            print_error(language, problem)
        if args.port is None and port != USUAL_PORTS[0]:
            moved = _(
                "Port {usual} is taken, so the table uses {port}.",
                usual=str(USUAL_PORTS[0]),
                port=str(port),
            )
            print_lines(language, moved)

        def ready() -> None:
            _announce(language, link, address, folder)
            if not args.no_browser:
                # Some browsers keep the call waiting until they are closed.
                threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()

        # NiceGUI reads this when it is imported, and would else use the working directory.
        os.environ["NICEGUI_STORAGE_PATH"] = str(folder / "sessions")
        with published(folder, link):
            _import_socket_library()
            from tischrunde.web.server import serve

            serve(library, address, opened, ready)


def _import_socket_library() -> None:
    """Import it without the optional packages for its clients, which a server never uses."""
    unused = [name for name in ("aiohttp", "requests", "websocket") if name not in sys.modules]
    sys.modules.update(dict.fromkeys(unused))  # type: ignore[arg-type]  # `None` stops an import.
    try:
        import_module("engineio")
    finally:
        for name in unused:
            del sys.modules[name]


def _listen(args: Namespace) -> socket.socket:
    if args.port is not None:
        return open_port(args.port, args.lan)
    # A proxy expects the table at the usual port.
    return open_port(USUAL_PORTS[0], args.lan) if args.public_url else open_free_port(args.lan)


def _announce(language: Language, link: str, address: Address, folder: Path) -> None:
    print_lines(
        language, _("The table is set. This link is for the game master alone:"), f"\n    {link}\n"
    )
    if not (address.lan or address.proxy_url):
        print_lines(language, _("Only this computer can join, until “Invite” lets phones in."))
    elif address.public_url == address.local_url:
        print_lines(language, _("No network was found, so only this computer can join for now."))
    else:
        print_lines(
            language, _("Invite the others from the table, at {url}.", url=address.public_url)
        )
    print_lines(
        language,
        _("Campaigns are kept in {folder}.", folder=str(folder)),
        _("Leave this window open. “Quit” on the start page ends the table, and so does Ctrl-C."),
    )
    sys.stdout.flush()
