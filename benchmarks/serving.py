"""A real server on loopback, and a seat that plays at it through the API."""

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic, sleep
from typing import Any

import psutil

PATIENCE_SECONDS = 60


@dataclass(frozen=True)
class Server:
    port: int
    process: psutil.Process
    log: Path

    @property
    def output(self) -> str:
        return self.log.read_text(encoding="utf-8", errors="replace")

    @property
    def _family(self) -> list[psutil.Process]:
        """On Windows, a virtual environment's Python runs as the child of a launcher."""
        return [self.process, *self.process.children(recursive=True)]

    @property
    def processor_seconds(self) -> float:
        return sum(sum(process.cpu_times()[:2]) for process in self._family)

    @property
    def megabytes(self) -> float:
        return sum(process.memory_info().rss for process in self._family) / 1e6

    def kill(self) -> None:
        family = self._family
        for process in family:
            process.kill()
        psutil.wait_procs(family)


@contextmanager
def serving(data: Path, python: str | Path = sys.executable) -> Iterator[Server]:
    """Serve a data folder, with the Tischrunde that is installed for this Python."""
    options = ["--data", str(data), "--port", "0", "--no-browser", "--seed", "1"]
    with TemporaryDirectory() as scratch, (log := Path(scratch) / "log").open("wb") as sink:
        command = [str(python), "-m", "tischrunde", "serve", *options]
        process = psutil.Popen(command, stdout=sink, stderr=subprocess.STDOUT)
        server, deadline = Server(0, process, log), monotonic() + PATIENCE_SECONDS
        try:
            while not (link := re.search(r"http://[\d.]+:(\d+)/host/", server.output)):
                if process.poll() is not None or monotonic() > deadline:
                    raise RuntimeError(f"The server did not start:\n{server.output}")
                sleep(0.01)
            yield Server(int(link[1]), process, log)
        finally:
            if process.poll() is None:
                server.kill()


class Client:
    """One seat. Any answer but 200 is an error."""

    def __init__(self, server: Server, token: str) -> None:
        self._port, self._headers = server.port, {"Authorization": f"Bearer {token}"}

    def __call__(self, route: str, body: dict[str, Any] | None = None) -> Any:
        connection = HTTPConnection("127.0.0.1", self._port, timeout=PATIENCE_SECONDS)
        try:
            method, sent = ("GET", None) if body is None else ("POST", json.dumps(body).encode())
            connection.request(method, f"/api{route}", sent, self._headers)
            response = connection.getresponse()
            answer = response.read()
        finally:
            connection.close()
        if response.status != 200:
            raise RuntimeError(f"{method} {route}: {response.status} {answer.decode()}")
        return json.loads(answer)


class Group:
    """The seats of one campaign, the game master's first."""

    def __init__(self, server: Server, tokens: list[str]) -> None:
        self.seats = [Client(server, token) for token in tokens]
        self.master = self.seats[0]
        self.player_of = {f: seat for seat in self.seats for f in seat("/view")["plays"]}

    def figure_due(self) -> str | None:
        """The figure whose move it is. If there is none, this plays what the table waits for."""
        pending = self.master("/pending")
        if pending["requests"]:
            asked = pending["requests"][0]
            seat = self.player_of[asked["by"][0]] if asked["by"] else self.master
            answer = asked["options"][0]["key"] if asked["dice"] is None else None
            seat(f"/requests/{asked['id']}", {"answer": answer})
        elif pending["waiting_for"]:
            return str(pending["waiting_for"][0])
        else:
            self.master("/commands", {"command": allowed(self.master("/offers"))[0]})
        return None


def allowed(offers: dict[str, Any]) -> list[dict[str, Any]]:
    return [offer["command"] for offer in offers["offers"] if not offer["refusal"]]
