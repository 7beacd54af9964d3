"""The `serve` command."""

import errno
import os
import random
import socket
import sys
import threading
import webbrowser
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from tischrunde.campaign import Library
from tischrunde.cli.campaigns.data_folder import Data, data_folder
from tischrunde.cli.options import HouseRules, Lang, language_of
from tischrunde.cli.output import print_error, print_line
from tischrunde.i18n import Language, Refusal, _
from tischrunde.registry import ruleset_named
from tischrunde.rulebook import BaseTables, Place, read_toml, rules_of
from tischrunde.web.address import LOOPBACK, Address, read_proxy_url

DEFAULT_PORT = 8470
EVERY_INTERFACE = "0.0.0.0"

EXAMPLE = _("tischrunde serve --lan")


def command(
    data: Data = None,
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535), _("The port. 0 takes any free one.")
    ] = DEFAULT_PORT,
    lan: Annotated[
        bool, typer.Option("--lan"), _("Let other devices in the same network join.")
    ] = False,
    public_url: Annotated[
        str | None,
        typer.Option(metavar="URL"),
        _("The address of your HTTPS proxy. Invitations then use it."),
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser"), _("Only print the link.")] = False,
    seed: Annotated[
        int | None,
        typer.Option(metavar="N"),
        _("Roll repeatable dice, for demonstrations and tests."),
    ] = None,
    house_rules: HouseRules = None,
    lang: Lang = None,
) -> None:
    language = language_of(lang)
    folder = data_folder(data)
    proxy_url = None if public_url is None else read_proxy_url(public_url)
    rng = None if seed is None else random.Random(seed)
    tables = {} if house_rules is None else _tables_by_rules(house_rules)
    # The port comes first, so that starting twice by mistake leaves the campaigns alone.
    with _listen(port, lan) as listener, closing(Library(folder, rng)) as library:
        library.house_rules.update(tables)
        address = Address(listener.getsockname()[1], lan, proxy_url)
        link = f"{address.local_url}/host/{library.host_token}"
        for path, reason in library.unreadable.items():
            problem = _("{file} could not be opened: {reason}", file=str(path), reason=reason)
            print_error(language, problem)

        def ready() -> None:
            _announce(language, link, address, folder)
            if not no_browser:
                # Some browsers keep the call waiting until they are closed.
                threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()

        # NiceGUI reads this when it is imported, and would else use the working directory.
        os.environ["NICEGUI_STORAGE_PATH"] = str(folder / "sessions")
        from tischrunde.web.server import serve

        serve(library, address, listener, ready)
    print_line(language, _("The table is closed. Everything is saved."))


def _tables_by_rules(house_rules: Path) -> dict[str, BaseTables]:
    document = read_toml(house_rules)
    with Place(str(house_rules)).blamed():
        ruleset = ruleset_named(rules_of(document))
    return {ruleset.id: ruleset.load_tables(house_rules)}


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
    print_line(language, _("The table is set. This link is for the game master alone:"))
    print_line(language, f"\n    {link}\n")
    if not (address.lan or address.proxy_url):
        print_line(language, _("Only this computer can join. For phones, start with --lan."))
    elif address.public_url == address.local_url:
        print_line(language, _("No network was found, so only this computer can join for now."))
    else:
        print_line(
            language, _("Invite the others from the table, at {url}.", url=address.public_url)
        )
    print_line(language, _("Campaigns are kept in {folder}. Ctrl-C stops.", folder=str(folder)))
    sys.stdout.flush()
