// Delays half of a page's socket messages, in order, and all of its animation frames.
(most) => {
  function lane() {
    let queue = Promise.resolve();
    return (deliver) => {
      const due = performance.now() + (Math.random() < 0.5 ? 0 : Math.random() * most);
      const wait = () => new Promise((done) => setTimeout(done, due - performance.now()));
      queue = queue.then(wait).then(deliver);
    };
  }
  const [inward, outward] = [lane(), lane()];
  const { send } = WebSocket.prototype;
  const { set: listen } = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
  WebSocket.prototype.send = function (data) {
    outward(() => this.readyState === WebSocket.OPEN && send.call(this, data));
  };
  Object.defineProperty(WebSocket.prototype, "onmessage", {
    set(receive) {
      listen.call(this, (event) => inward(() => receive(event)));
    },
  });
  window.requestAnimationFrame = (draw) =>
    setTimeout(() => draw(performance.now()), 16 + Math.random() * most);
  window.cancelAnimationFrame = (frame) => clearTimeout(frame);
}
