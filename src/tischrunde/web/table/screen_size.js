// Tells the server whether `phone.css` applies, so that it need not draw what that hides.
pageDrawn.then(() => {
  const phone = matchMedia("(max-width: 900px), (max-height: 500px)");
  const report = () => emitEvent("phone", phone.matches);
  phone.addEventListener("change", report);
  if (phone.matches) report();
});
