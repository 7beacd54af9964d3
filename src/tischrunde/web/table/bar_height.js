// Tells the styles how high the bars are that share their room with what lies on the map.
pageDrawn.then(() => {
  const readers = document.querySelectorAll(".stage, .newest");
  for (const [selector, name] of [[".actions", "--bar-height"], [".narration", "--narration-height"]]) {
    const bar = document.querySelector(selector);
    const tell = () => readers.forEach(({ style }) => style.setProperty(name, `${bar.offsetHeight}px`));
    if (bar) new ResizeObserver(tell).observe(bar);
  }
});
