// The Vue shell that NiceGUI needs. The map itself knows nothing of Vue.
import { MapView } from "tischrunde-hexmap";

export default {
  template: "<div class='hexmap'></div>",
  props: { labels: Object },
  emits: ["pick", "sync"],
  mounted() {
    this.view = new MapView(this.$el, this.labels, (scene, [q, r]) =>
      this.$emit("pick", scene, q, r),
    );
    this.$el.hexmap = this.view;
    this.serial = null;
    this.$emit("sync");
  },
  unmounted() {
    this.view.close();
  },
  methods: {
    receive(serial, parts, complete) {
      if (complete || (this.serial !== null && serial === this.serial + 1)) {
        this.serial = serial;
        this.view.update(parts);
      } else {
        this.$emit("sync");
      }
    },
  },
};
