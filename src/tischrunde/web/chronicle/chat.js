// A chat line leaves its field at once, so that the next can be typed while the link is down. One
// that is refused, or unanswered when the page is left, comes back into the empty field.
(() => {
  /** The lines that the server has not answered, by ticket. */
  const underWay = new Map();
  /** The lines that wait for their field, by its name. They are never joined: one may be a whisper. */
  const waiting = new Map();
  let tickets = 0;

  const chats = () => [...document.querySelectorAll(".chat-field")];
  const nameOf = (chat) => `unsent lines ${location.pathname} ${chat.dataset.audience}`;
  const fieldOf = (chat) => chat.querySelector("input");

  function linesFor(name) {
    if (!waiting.has(name)) {
      waiting.set(name, []);
      try {
        waiting.set(name, JSON.parse(sessionStorage.getItem(name) ?? "[]"));
        sessionStorage.removeItem(name);
      } catch {
        // The browser forbids it.
      }
    }
    return waiting.get(name);
  }

  function type(field, text) {
    field.value = text;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function fillEmptyFields() {
    for (const chat of chats()) {
      const lines = linesFor(nameOf(chat));
      if (lines.length && !fieldOf(chat).value) type(fieldOf(chat), lines.shift());
    }
  }

  function settle(ticket, taken) {
    const sent = underWay.get(ticket);
    underWay.delete(ticket);
    if (sent && !taken) linesFor(sent.name).push(sent.line);
  }

  addEventListener("pagehide", () => {
    const typed = chats().map((chat) => ({ name: nameOf(chat), line: fieldOf(chat).value }));
    const unsent = [...underWay.values(), ...typed].filter(({ line }) => line);
    for (const name of new Set([...waiting.keys(), ...unsent.map((u) => u.name)])) {
      const lines = [...unsent.filter((u) => u.name === name).map((u) => u.line), ...linesFor(name)];
      try {
        if (lines.length) sessionStorage.setItem(name, JSON.stringify(lines));
      } catch {
        // The browser forbids it, or has no room.
      }
    }
  });

  window.chatLines = {
    send({ target }) {
      const chat = target.closest(".chat-field");
      const [name, line] = [nameOf(chat), fieldOf(chat).value];
      if (line.trim()) {
        underWay.set(++tickets, { chat, name, line });
        chat.dispatchEvent(new CustomEvent("line", { detail: { ticket: tickets, line } }));
      }
      type(fieldOf(chat), "");
      queueMicrotask(fillEmptyFields);
    },
    answered(ticket, taken) {
      settle(ticket, taken);
      if (!taken) fillEmptyFields();
    },
    drawn() {
      // The server does not answer for a field that it has removed.
      for (const [ticket, { chat }] of underWay) if (!chat.isConnected) settle(ticket, false);
      fillEmptyFields();
    },
  };
})();
