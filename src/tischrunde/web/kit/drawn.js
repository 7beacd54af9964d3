// Settles once the page's elements exist. In WebKit, the `load` event can come before that.
window.pageDrawn = new Promise((resolve) => {
  const observer = new MutationObserver(() => {
    if (!document.querySelector("#app > *")) return;
    observer.disconnect();
    resolve();
  });
  observer.observe(document.documentElement, { childList: true, subtree: true });
});
