// The page's socket: how it connects, what the page says while it is away, and a queue that brings
// each event to the server once and in order. `guard/repeats.py` is the queue's other end.
(words) => {
  const REQUEST_MS = 10_000;
  const PING_MS = 4000;
  const SILENCE_MS = PING_MS + 2000;
  const ANSWER_MS = 1500;
  const ADVICE_MS = 15_000;
  const UPGRADE_MS = 2000;
  const TICK_MS = 500;
  const MOST_BYTES = 999_000;
  // The server takes no more than 16 packets in one request.
  const MOST_UNDER_WAY = 8;
  const DROPPED = `dropped taps ${location.pathname}`;
  const BY_HAND = ["click", "pointerup", "keydown", "line"];

  /** The events that the server has not confirmed, each with the time when it happened. */
  const queue = [];
  /** For each field, the number of the last event before it was last typed in. */
  const typedAfter = new WeakMap();
  let [socket, emit] = [null, null];
  let [numbered, sent] = [0, 0];
  let heard = Date.now();
  let awaySince = null;
  let wasConnected = false;
  let ended = false;

  function warn(message, options) {
    Quasar.Notify.create({ message, position: "top", classes: "toast toast-bad", ...options });
  }

  function enqueue(event) {
    if (new Blob([JSON.stringify(event)]).size > MOST_BYTES) {
      warn(words.tooLong);
      return;
    }
    const byHand = BY_HAND.includes(window.event?.type);
    queue.push({ event: { ...event, serial: ++numbered }, time: Date.now(), byHand });
    send();
  }

  function send() {
    for (const { event } of socket.connected ? queue.slice(0, MOST_UNDER_WAY) : []) {
      if (event.serial <= sent) continue;
      sent = event.serial;
      emit("event", event, (handled) => confirmed(event.serial, handled));
    }
  }

  function confirmed(serial, handled) {
    while (queue[0]?.event.serial <= handled) queue.shift();
    // It came before its turn, and the last one under way says so too.
    if (serial > handled && serial === sent) setTimeout(sendAgain, TICK_MS);
    else send();
    hear();
  }

  function sendAgain() {
    sent = 0;
    send();
  }

  function hear() {
    heard = Date.now();
    if (awaySince !== null) show();
  }

  function show() {
    const now = Date.now();
    const patience = queue.length && now - queue[0].time > ANSWER_MS ? ANSWER_MS : SILENCE_MS;
    const away = !ended && (!socket.connected || now - heard > patience);
    awaySince = away ? (awaySince ?? now) : null;
    const popup = document.getElementById("popup");
    popup.setAttribute("aria-hidden", !away);
    if (!away) return;
    const state = !wasConnected ? words.connecting : socket.connected ? words.silent : words.lost;
    [state, now - awaySince > ADVICE_MS ? words.advice : ""].forEach((text, line) => {
      if (popup.children[line].textContent !== text) popup.children[line].textContent = text;
    });
  }

  function startAgain() {
    socket.disconnect();
    socket.io.opts.query.next_message_id = window.nextMessageId;
    ended = false;
    socket.connect();
    show();
  }

  /** After a sleep the socket may be dead without knowing it, or wait long for its next try. */
  function wake() {
    if (!ended && wasConnected && (!socket.connected || Date.now() - heard > SILENCE_MS)) startAgain();
  }

  /** A WebSocket that reaches the server and then hangs makes it answer each poll with nothing. */
  function watchUpgrade() {
    const { engine, opts } = socket.io;
    let first = null;
    opts.upgrade = true;
    engine.on("packet", ({ type }) => {
      if (type !== "noop" || engine !== socket.io.engine || engine.upgrading) return;
      if (Date.now() - (first ??= Date.now()) < UPGRADE_MS) return;
      opts.upgrade = false;
      startAgain();
    });
  }

  /** The queue ends with the page, as after a restart of the server. The next page says so. */
  function reportDroppedTaps() {
    const isLate = ({ byHand, time }) => byHand && (awaySince !== null || Date.now() - time > ANSWER_MS);
    try {
      if (sessionStorage.getItem(DROPPED)) warn(words.dropped, { timeout: ADVICE_MS });
      sessionStorage.removeItem(DROPPED);
      addEventListener("pagehide", () => queue.some(isLate) && sessionStorage.setItem(DROPPED, "yes"));
    } catch {
      // The browser forbids it.
    }
  }

  function watch() {
    socket.once("connect", reportDroppedTaps);
    addEventListener("input", ({ target }) => typedAfter.set(target, numbered), { capture: true });
    socket.io.on("open", watchUpgrade).on("ping", hear);
    socket.onAny(hear);
    socket.on("connect", () => {
      wasConnected = true;
      sendAgain();
      hear();
    });
    socket.on("disconnect", (reason) => {
      // A page that hangs up by itself has said why.
      ended = reason === "io client disconnect";
      if (reason === "io server disconnect") setTimeout(wake, TICK_MS);
      queueMicrotask(show);
    });
    document.addEventListener("visibilitychange", () => document.hidden || wake());
    addEventListener("online", wake);
    let ticked = Date.now();
    setInterval(() => {
      if (Date.now() - ticked > SILENCE_MS) wake();
      ticked = Date.now();
      show();
    }, TICK_MS);
  }

  const connect = window.io;
  window.io = (url, options) => {
    socket = connect(url, {
      ...options,
      // On iOS a WebSocket can hang for long, so it takes over only once it works.
      transports: ["polling", "websocket"],
      tryAllTransports: false,
      // After this timeout NiceGUI would reload, into the browser's error page.
      timeout: false,
      requestTimeout: REQUEST_MS,
      reconnectionDelay: 500,
      reconnectionDelayMax: 2000,
    });
    emit = socket.emit.bind(socket);
    socket.emit = (kind, ...rest) => (kind === "event" ? enqueue(...rest) : emit(kind, ...rest));
    // Until this is set, NiceGUI holds back each event with a timer of its own, in any order.
    queueMicrotask(() => (window.did_handshake = true));
    document.getElementById("loading").remove();
    document.getElementById("popup").setAttribute("role", "status");
    watch();
    show();
    return socket;
  };

  /** The other end of `SharedField.put`. The server had then handled this many events. */
  window.putText = (id, text, handled) => {
    const field = getElement(id);
    if (!field || typedAfter.get(field.$refs.qRef.nativeEl) >= handled) return;
    Object.assign(field, { emitting: false, inputValue: text });
    field.$nextTick(() => (field.emitting = true));
  };

  /** Whether the page has shown no answer to what was done at this time, and is late with it. */
  window.isUnanswered = (time) =>
    queue[0]?.time <= time + TICK_MS && (awaySince !== null || Date.now() - time > ANSWER_MS);
}
