// NiceGUI renders a page as one Vue component, so any update renders every element again.
// Here each element is a component of its own, which Vue renders only when that element changes.
(() => {
  const render = window.renderRecursively;
  if (!render) return;
  // `getElement` looks among the page's refs, so all components share them.
  const refs = {};
  const Part = {
    props: ["elements", "element", "context"],
    created() {
      this.$.refs = refs;
    },
    render() {
      return render(this.elements, this.element, this.context);
    },
  };
  window.renderRecursively = (elements, id, context) => {
    if (id !== 0) return Vue.h(Part, { key: id, elements, element: id, context });
    Vue.getCurrentInstance().refs = refs;
    return render(elements, id, context);
  };
})();
