"""`tischrunde serve` on loopback, in a process that is there to be killed."""

import json
import multiprocessing
import os
import re
import sys
import time
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

from tischrunde.cli import main

PATIENCE_SECONDS = 60

if "forkserver" in multiprocessing.get_all_start_methods():
    PROCESSES = multiprocessing.get_context("forkserver")
    PROCESSES.set_forkserver_preload(["benchmarks.warmed"])
else:
    PROCESSES = multiprocessing.get_context("spawn")


def _serve(data: Path, log: Path) -> None:
    with log.open("ab") as file:
        os.dup2(file.fileno(), 1)
        os.dup2(file.fileno(), 2)
    sys.argv[1:] = ["serve", "--data", str(data), "--port", "0", "--no-browser"]
    main()


class Victim:
    """Runs inside `with`, and is killed without warning at its end. It can be entered again."""

    def __init__(self, data: Path, log: Path) -> None:
        self.data, self._log = data, log

    @property
    def output(self) -> str:
        return self._log.read_text(encoding="utf-8")

    def __enter__(self) -> "Victim":
        self._log.write_bytes(b"")
        self.process = PROCESSES.Process(target=_serve, args=(self.data, self._log))
        self.process.start()
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (link := re.search(r"http://[\d.]+:(\d+)/host/\S+(?=\s)", self.output)):
            if not self.process.is_alive() or time.monotonic() > deadline:
                self.process.kill()
                raise RuntimeError(f"The server did not start:\n{self.output}")
            time.sleep(0.01)
        self.host_link, self.port = link[0], int(link[1])
        return self

    def __exit__(self, *_error: object) -> None:
        self.process.kill()
        self.process.join()
        if "Traceback" in self.output:
            raise RuntimeError(self.output)

    def call(self, token: str, path: str, body: object = None) -> tuple[int, Any]:
        """Status and answer of a GET from the API, or with a body of a POST."""
        with closing(HTTPConnection("127.0.0.1", self.port, PATIENCE_SECONDS)) as connection:
            method, data = ("GET", None) if body is None else ("POST", json.dumps(body).encode())
            connection.request(method, f"/api{path}", data, {"Authorization": f"Bearer {token}"})
            response = connection.getresponse()
            return response.status, json.load(response)
