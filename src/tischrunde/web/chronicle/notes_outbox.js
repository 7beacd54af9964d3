// The edits of a seat's notes that the server has not confirmed. They wait in localStorage, where
// the seat's next page finds them, whichever tab it opens.
({ seat, event, longest }) => {
  const TYPING_PAUSE = 400;
  const PATIENCE = 4000;
  const prefix = `unsent notes ${seat} `;
  const key = prefix + Math.random().toString(36).slice(2);
  // Each has a `base` and a `text`. One that may have arrived is `sent`, and is repeated unchanged.
  const edits = [];
  let storable = true;
  let late = false;
  let refusal = "";
  let ticket = 0;
  let awaited = null;
  let timer = null;
  let listener = () => {};

  function store() {
    try {
      if (edits.length) localStorage.setItem(key, JSON.stringify(edits));
      else localStorage.removeItem(key);
      storable = true;
    } catch {
      storable = false; // The browser forbids it, or has no room.
    }
  }

  function adoptEarlierPages() {
    try {
      for (const name of Object.keys(localStorage).filter((name) => name.startsWith(prefix))) {
        edits.push(...JSON.parse(localStorage.getItem(name) ?? "[]"));
        store();
        if (storable) localStorage.removeItem(name);
      }
    } catch {
      storable = false;
    }
  }

  const tooLong = (edit) => edit.text.length > longest && [...edit.text].length > longest;

  function status() {
    if (!edits.length) return "saved";
    if (edits.some(tooLong)) return "tooLong";
    return !late ? "saving" : storable ? "waiting" : "atRisk";
  }

  function report(saved) {
    listener({ text: edits.at(-1)?.text ?? saved, status: status(), refusal });
  }

  function sendIn(milliseconds) {
    clearTimeout(timer);
    timer = setTimeout(send, milliseconds);
  }

  function send() {
    const [edit] = edits;
    if (!edit || tooLong(edit)) return;
    const online = window.did_handshake && window.socket.connected;
    late = !online || awaited !== null;
    if (online) {
      edit.sent = true;
      store();
      awaited ??= ++ticket;
      emitEvent(event, { ticket: awaited, base: edit.base, text: edit.text });
    }
    sendIn(online ? PATIENCE : TYPING_PAUSE);
    report();
  }

  window.notesOutbox = {
    // `text` is undefined where the field should keep what it shows.
    watch(callback, saved) {
      listener = callback;
      report(saved);
    },
    typed(before, text) {
      const last = edits.at(-1);
      if (last && !last.sent) last.text = text;
      else edits.push({ base: before, text });
      store();
      if (awaited === null) sendIn(TYPING_PAUSE);
      report();
    },
    confirmed(answered, saved) {
      if (answered !== awaited) return;
      edits.shift();
      [awaited, late, refusal] = [null, false, ""];
      store();
      sendIn(TYPING_PAUSE);
      report(saved);
    },
    refused(answered, reason) {
      if (answered !== awaited) return;
      edits[0].sent = false;
      if (edits[1]?.base === edits[0].text) edits[0].text = edits.splice(1, 1)[0].text;
      [awaited, refusal] = [null, reason];
      store();
      sendIn(PATIENCE);
      report();
    },
    changedElsewhere: report,
  };
  adoptEarlierPages();
  send();
}
