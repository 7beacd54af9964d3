"""A laptop and a phone as two network namespaces with one link between them, and no way out."""

import secrets
import shutil
import subprocess
from contextlib import ExitStack, contextmanager

import pytest

WIFI = "wlan0"


class Host:
    def __init__(self, role):
        self.name = f"tischrunde-{role}-{secrets.token_hex(4)}"
        self.launcher = ("ip", "netns", "exec", self.name)

    def ip(self, words):
        subprocess.run(["ip", "-n", self.name, *words.split()], check=True)

    def join(self, address, router):
        """Take an address in the Wi-Fi, in place of the one before."""
        self.ip(f"address flush dev {WIFI}")
        self.ip(f"address add {address}/24 dev {WIFI}")
        self.ip(f"link set {WIFI} up")
        self.ip(f"route replace default via {router}")

    def wrap(self, program, folder):
        """A script that runs the program on this host."""
        script = folder / self.name
        script.write_text(f'#!/bin/sh\nexec {" ".join(self.launcher)} "{program}" "$@"\n')
        script.chmod(0o755)
        return script


@contextmanager
def laptop_and_phone():
    if not shutil.which("ip"):
        pytest.skip("Network namespaces need Linux with iproute2.")
    with ExitStack() as cleanup:
        laptop, phone = Host("laptop"), Host("phone")
        for host in (laptop, phone):
            made = subprocess.run(["ip", "netns", "add", host.name], capture_output=True, text=True)
            if made.returncode:
                pytest.skip(f"This user may not make network namespaces: {made.stderr.strip()}")
            cleanup.callback(subprocess.run, ["ip", "netns", "delete", host.name], check=True)
            host.ip("link set lo up")
        laptop.ip(f"link add {WIFI} type veth peer name {WIFI} netns {phone.name}")
        yield laptop, phone
