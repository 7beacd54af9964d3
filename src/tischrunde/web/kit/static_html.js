// Renders the tree of tuples from `Node.as_tuples`.
import { h, toRaw } from "vue";

function build(node) {
  if (typeof node === "string") return node;
  const [tag, classes, style, children, link, label] = node;
  const props = { class: classes || undefined, style: style || undefined };
  if (classes.includes("unfolded")) props.open = true; // A `details` that begins open.
  if (/\bscrolls\b/.test(classes)) props.tabindex = 0; // So that keys can scroll it.
  if (link) {
    Object.assign(props, { "data-link": link, "aria-label": label || undefined, title: label || undefined });
    Object.assign(props, tag === "a" ? { href: "#" } : { type: "button" });
  }
  return h(tag, props, children.map(build));
}

// On the document, because dialogs and toasts lie outside the page's own elements.
document.addEventListener(
  "click",
  (event) => {
    const link = event.target.closest?.("[data-link]")?.dataset.link;
    if (!link) return;
    event.preventDefault();
    emitEvent("link", link);
  },
  { capture: true },
);

export default {
  props: { tree: Array },
  render: ({ tree }) => build(toRaw(tree)),
};
