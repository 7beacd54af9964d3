// @ts-check
// Acting redraws the action bar. The focus then moves to its new first button rather than to the
// top of the page, so that a fight can be played with Enter alone.
let wasInBar = false;

document.addEventListener("focusin", ({ target }) => {
  wasInBar = target instanceof Element && target.matches(".actions :focus-visible");
});
document.addEventListener("pointerdown", () => (wasInBar = false));
document.addEventListener("keydown", (event) => {
  // A held key must not play the moves that follow.
  if (wasInBar && event.repeat && event.key === "Enter") event.preventDefault();
});

new MutationObserver(() => {
  if (!wasInBar || document.activeElement !== document.body) return;
  const first = [".question .btn", ".actions .btn-primary"]
    .map((selector) => document.querySelector(selector))
    .find(Boolean);
  if (first instanceof HTMLElement) first.focus();
}).observe(document.body, { childList: true, subtree: true });
