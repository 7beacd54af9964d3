// Keeps the list of wares that was tapped last where it is, when something above it grows or
// shrinks. Browsers' own scroll anchoring holds the top of the screen instead, and Safari has none.
if (!window.waresAnchored) {
  window.waresAnchored = true;
  let list = null;
  let top = 0;
  const measure = () => (top = list?.getBoundingClientRect().top);
  const tapped = ({ target }) => {
    if (!target.closest(".dialog")) list = target.closest(".wares");
    measure();
  };
  addEventListener("click", tapped, true);
  addEventListener("scroll", measure, true);
  addEventListener("resize", measure);
  new MutationObserver(() => {
    if (!list?.isConnected || !list.offsetHeight) return;
    const moved = list.getBoundingClientRect().top - top;
    if (moved) list.closest(".pane").scrollTop += moved;
    measure();
  }).observe(document.body, { childList: true, subtree: true, characterData: true });
}
