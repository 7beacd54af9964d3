// Keeps the text typed into a `data-keep` container over a reload, also if the server never got it.
window.restoreTyped ??= (() => {
  const typedIn = new WeakSet();
  const nameOf = (container) => `typed ${location.pathname} ${container.dataset.keep}`;
  const fieldsOf = (container) => [...container.querySelectorAll("textarea, input[type=text]")];

  function withStorage(use) {
    try {
      use(sessionStorage);
    } catch {
      // The browser forbids it, or has no room. The server's draft is then all there is.
    }
  }

  document.addEventListener("input", (event) => typedIn.add(event.target), { capture: true });
  window.addEventListener("pagehide", () => {
    for (const container of document.querySelectorAll("[data-keep]")) {
      const texts = fieldsOf(container).map((field) => (typedIn.has(field) ? field.value : null));
      if (texts.some(Boolean)) withStorage((s) => s.setItem(nameOf(container), JSON.stringify(texts)));
    }
  });

  return function restore(id, tries = 40) {
    const container = getHtmlElement(id);
    if (!container) return tries && setTimeout(restore, 50, id, tries - 1); // A dialog opens late.
    withStorage((storage) => {
      const texts = JSON.parse(storage.getItem(nameOf(container)) ?? "[]");
      storage.removeItem(nameOf(container));
      fieldsOf(container).forEach((field, place) => {
        if (typeof texts[place] !== "string" || typedIn.has(field)) return;
        field.value = texts[place];
        field.dispatchEvent(new Event("input", { bubbles: true }));
      });
    });
  };
})();
