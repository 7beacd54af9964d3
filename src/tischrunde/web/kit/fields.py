"""A text field that both its user and the server write into."""

import json

from nicegui import ui

HANDLED = "events handled"
"""Where a client's storage has the number of the page's last event that was handled."""


class SharedField(ui.input):
    def put(self, text: str) -> None:
        """Replace the text, unless the user has typed on since the tap that led to this.

        After a lost link that tap may be long ago, and `set_value` would wipe what came after it.
        """
        self._send_update_on_value_change = False
        self.value = self._client_value = text
        self._send_update_on_value_change = True
        arguments = json.dumps([self.id, text, self.client.storage.get(HANDLED, 0)])
        _unawaited = self.client.run_javascript(f"putText(...{arguments})")
