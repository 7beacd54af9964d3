// Enter presses the nearest default button (`Button.default`) of the same dialog or tab.
(() => {
  // A chip that was clicked keeps the focus. Enter then means "send", unless Tab led to the chip.
  let clicked = null;
  document.addEventListener("pointerdown", (event) => (clicked = event.target.closest?.("button")));

  const sends = ({ target, ctrlKey, metaKey }) =>
    target.matches("textarea")
      ? ctrlKey || metaKey
      : target.matches("input")
        ? !target.closest(".q-select")
        : target.matches(".q-dialog__inner") || (target === clicked && target.closest(".dialog-body"));

  document.addEventListener(
    "keydown",
    (event) => {
      if (event.key === "Tab") clicked = null;
      if (event.key !== "Enter" || event.repeat || event.isComposing || !sends(event)) return;
      const scope = event.target.closest(".q-dialog, .pane");
      for (let around = event.target; scope?.contains(around); around = around.parentElement) {
        const button = [...around.querySelectorAll("[data-default]")].find((b) => b.offsetParent);
        if (!button) continue;
        event.preventDefault();
        event.stopPropagation();
        return button.click();
      }
    },
    { capture: true },
  );
})();
