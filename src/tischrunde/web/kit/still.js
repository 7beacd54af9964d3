import { h } from "vue";

function build(node) {
  if (typeof node === "string") return node;
  const [tag, classes, style, children] = node;
  return h(tag, { class: classes || undefined, style: style || undefined }, children.map(build));
}

export default {
  props: { tree: Array },
  render() {
    return build(this.tree);
  },
};
