// The Vue shell that NiceGUI needs. The map itself knows nothing of Vue.
import { MapView } from "tischrunde-hexmap";

export default {
  template: "<div class='hexmap'></div>",
  props: { labels: Object, pointer: Boolean, overview: Boolean, messages: String },
  emits: ["gesture", "sync"],
  mounted() {
    let last = { what: "", time: 0 };
    const report = (...what) => {
      // A second tap confirms a proposal, which a page that gets no answer has not shown.
      if (what[0] === "pick" && String(what) === last.what && window.isUnanswered?.(last.time)) return;
      last = { what: String(what), time: Date.now() };
      this.$emit("gesture", ...what);
    };
    this.view = new MapView(this.$el, this.labels, report, this.pointer);
    this.view.overview = this.overview;
    this.$el.hexmap = this.view;
    this.serial = null;
    this.$watch("messages", () => this.receive(), { flush: "post" });
    // The socket is made after the page, and is there once a message has come.
    this.$watch("messages", () => window.socket.on("hexmap", this.receiveAhead), { once: true });
    this.$emit("sync");
  },
  unmounted() {
    window.socket?.off("hexmap", this.receiveAhead);
    this.view.close();
  },
  methods: {
    signal(from, to, text) {
      this.view.signal(from, to, text);
    },
    /** One that is out of turn can wait, as it comes again with the page. */
    receiveAhead({ element, message: [serial, parts] }) {
      if (getElement(element)?.view !== this.view || serial !== this.serial + 1) return;
      this.serial = serial;
      this.view.update(parts, false);
    },
    receive() {
      for (const [serial, parts, complete] of JSON.parse(this.messages)) {
        // After a reconnect, an older message may come once more.
        if (serial <= this.serial) continue;
        if (!complete && (this.serial === null || serial !== this.serial + 1)) return this.$emit("sync");
        this.serial = serial;
        this.view.update(parts, complete);
      }
    },
  },
};
