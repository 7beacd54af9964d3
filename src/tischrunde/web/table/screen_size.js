// Tells the server whether `phone.css` applies, so that it need not draw what that hides,
// and whether there is a mouse.
pageDrawn.then(() => {
  const phone = matchMedia("(max-width: 900px), (max-height: 500px)");
  const report = () => emitEvent("phone", phone.matches);
  phone.addEventListener("change", report);
  if (phone.matches) report();
  const fingers = matchMedia("(any-hover: none) and (any-pointer: coarse)");
  fingers.addEventListener("change", () => emitEvent("hover", !fingers.matches));
  if (fingers.matches) emitEvent("hover", false);
});
