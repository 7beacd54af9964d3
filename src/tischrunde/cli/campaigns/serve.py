"""The `serve` command."""

import errno
import os
import random
import socket
import sys
import threading
import webbrowser
from argparse import Namespace
from contextlib import closing
from pathlib import Path

from tischrunde.campaign import Library
from tischrunde.cli.campaigns.data_folder import DATA, data_folder
from tischrunde.cli.options import HOUSE_RULES, LANG, language_of
from tischrunde.cli.output import print_error, print_lines
from tischrunde.cli.parser import Option
from tischrunde.i18n import Language, Refusal, _
from tischrunde.registry import ruleset_of
from tischrunde.web.address import LOOPBACK, Address, read_proxy_url

EVERY_INTERFACE = "0.0.0.0"

PARAMETERS = (
    DATA,
    Option(
        "--port",
        "N",
        _("The port. 0 takes any free one."),
        int,
        default=8470,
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
    proxy_url = None if args.public_url is None else read_proxy_url(args.public_url)
    rng = None if args.seed is None else random.Random(args.seed)
    tables = {}
    if args.house_rules:
        ruleset = ruleset_of(args.house_rules)
        tables[ruleset.id] = ruleset.load_tables(args.house_rules)
    # The port comes first, so that starting twice by mistake leaves the campaigns alone.
    with _listen(args.port, args.lan) as listener, closing(Library(folder, rng)) as library:
        library.house_rules.update(tables)
        address = Address(listener.getsockname()[1], args.lan, proxy_url)
        link = f"{address.local_url}/host/{library.host_token}"
        for path, reason in library.unreadable.items():
            problem = _("{file} could not be opened: {reason}", file=str(path), reason=reason)
            print_error(language, problem)

        def ready() -> None:
            _announce(language, link, address, folder)
            if not args.no_browser:
                # Some browsers keep the call waiting until they are closed.
                threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()

        # NiceGUI reads this when it is imported, and would else use the working directory.
        os.environ["NICEGUI_STORAGE_PATH"] = str(folder / "sessions")
        from tischrunde.web.server import serve

        serve(library, address, listener, ready)
    print_lines(language, _("The table is closed. Everything is saved."))


def _listen(port: int, lan: bool) -> socket.socket:
    try:
        return socket.create_server((EVERY_INTERFACE if lan else LOOPBACK, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Refusal(
                "port-in-use",
                "Port {port} is in use. If Tischrunde is already running, use that one; "
                "otherwise name another port with --port.",
                port=str(port),
            ) from error
        raise Refusal(
            "port-closed",
            "Port {port} cannot be opened ({cause}). Name another with --port.",
            port=str(port),
            cause=os.strerror(error.errno) if error.errno else str(error),
        ) from error


def _announce(language: Language, link: str, address: Address, folder: Path) -> None:
    print_lines(
        language, _("The table is set. This link is for the game master alone:"), f"\n    {link}\n"
    )
    if not (address.lan or address.proxy_url):
        print_lines(language, _("Only this computer can join. For phones, start with --lan."))
    elif address.public_url == address.local_url:
        print_lines(language, _("No network was found, so only this computer can join for now."))
    else:
        print_lines(
            language, _("Invite the others from the table, at {url}.", url=address.public_url)
        )
    print_lines(language, _("Campaigns are kept in {folder}. Ctrl-C stops.", folder=str(folder)))
    sys.stdout.flush()
