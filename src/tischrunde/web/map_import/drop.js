// Hands a dropped file to the open dialog's picker, or else to the one for map files.
const hasFiles = (event) => event.dataTransfer?.types.includes("Files");
const inDialog = () => [...document.querySelectorAll(".dialog .q-uploader input")].at(-1);
const hint = (on) => document.body.classList.toggle("dropping-map", on);

addEventListener("dragover", (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  hint(!inDialog());
});
addEventListener("dragleave", (event) => event.relatedTarget || hint(false));
addEventListener("drop", (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  hint(false);
  const input = inDialog() ?? document.querySelector(".map-picker input");
  input.files = event.dataTransfer.files;
  input.dispatchEvent(new Event("change", { bubbles: true }));
});
