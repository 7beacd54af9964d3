// Tells the styles how high the bars are that share their room with what lies on the map.
pageDrawn.then(() => {
  const stage = document.querySelector(".stage");
  for (const [selector, name] of [[".actions", "--bar-height"], [".narration", "--narration-height"]]) {
    const bar = document.querySelector(selector);
    if (bar) new ResizeObserver(() => stage.style.setProperty(name, `${bar.offsetHeight}px`)).observe(bar);
  }
});
