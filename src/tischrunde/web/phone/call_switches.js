// The switches for `calls.js`. The server never learns how they stand.
export default {
  template: `
    <div class="stack">
      <button v-for="(on, way) in wanted" :key="way" type="button" role="switch" :aria-checked="on"
        class="btn btn-bare switch" @click="flip(way)">{{ labels[way] }}</button>
    </div>`,
  props: { labels: Object },
  data() {
    const ways = navigator.vibrate ? ["sound", "buzz"] : ["sound"];
    return { wanted: Object.fromEntries(ways.map((way) => [way, window.calls.wants(way)])) };
  },
  methods: {
    flip(way) {
      this.wanted[way] = !this.wanted[way];
      window.calls.choose(way, this.wanted[way]);
    },
  },
};
