// Gives each tap to the button on which it began, and marks the rest of a double tap as `again`.
(() => {
  const DOUBLE_TAP_MS = 450;
  const SAME_PLACE = 30;
  const SLIP = 10;
  let pressed = null;
  let last = null;
  let given = false;

  const apart = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);

  // iOS counts every tap as the first, so only a mouse's count is believed.
  function isAgain(tap) {
    const before = last;
    last = { clientX: tap.clientX, clientY: tap.clientY, stamp: tap.timeStamp, time: Date.now() };
    const there = before !== null && apart(tap, before) < SAME_PLACE;
    const quick = pressed.byMouse ? tap.detail > 1 : there && last.stamp - before.stamp < DOUBLE_TAP_MS;
    // Who gets no answer taps once more, and still means it once.
    return quick || (there && window.isUnanswered(before.time));
  }

  // The server finds the button that has taken its place, if that one does the same.
  function giveToPressed(tap) {
    const click = Object.assign(new MouseEvent("click", { bubbles: true }), { again: isAgain(tap) });
    given = true;
    pressed.button.dispatchEvent(click);
  }

  const listen = (type, listener) => addEventListener(type, listener, { capture: true });
  const meansPressed = (tap) => pressed?.button && apart(tap, pressed) < SLIP;

  listen("pointerdown", ({ target, clientX, clientY, pointerType, button }) => {
    const under = button === 0 ? target.closest?.("button.btn:not([data-link])") : null;
    pressed = { button: under, clientX, clientY, byMouse: pointerType === "mouse" };
    given = false;
  });
  listen("pointercancel", () => (pressed = null));
  listen("keydown", () => (pressed = null));
  listen("pointerup", (up) => meansPressed(up) && !pressed.button.isConnected && giveToPressed(up));
  listen("click", (click) => {
    if (!click.isTrusted || !pressed) return;
    if (!given && meansPressed(click) && !pressed.button.contains(click.target)) giveToPressed(click);
    if (given) {
      click.preventDefault();
      click.stopImmediatePropagation();
    } else {
      click.again = isAgain(click);
    }
    pressed = null;
  });
})();
