import asyncio
from types import SimpleNamespace

from nicegui import Client, ui

from tischrunde.i18n import ENGLISH
from tischrunde.web.kit import Button
from tischrunde.web.talk.tool_buttons import ToolButtons
from tischrunde.web.tools import Tool


def test_two_people_of_one_name_each_have_a_button():
    opened = []
    guards = [Tool("Guard", "person", lambda _session, n=n: opened.append(n)) for n in (1, 2)]

    async def tap_each():
        client = Client(ui.page("/"))
        with client:
            ToolButtons(SimpleNamespace(say=ENGLISH), "").show(guards)
            for each in [each for each in client.elements.values() if isinstance(each, Button)]:
                each._click(SimpleNamespace(args=None))
        client.delete()

    asyncio.run(tap_each())
    assert opened == [1, 2]
