// The text area of a seat's notes, and its saving status. notes_outbox.js sends the edits.
export default {
  template: `
    <div class="stack notes">
      <textarea rows="9" :aria-label="label" :placeholder="hint" :value="text" @input="typed" />
      <div :class="calm ? 'muted' : 'tone-bad'" :aria-live="calm ? 'off' : 'polite'" role="status">
        {{ refusal || statuses[status] }}
      </div>
    </div>`,
  props: { saved: String, label: String, hint: String, statuses: Object },
  data() {
    return { text: this.saved, status: "saved", refusal: "" };
  },
  computed: {
    calm() {
      return !this.refusal && ["saved", "saving"].includes(this.status);
    },
  },
  mounted() {
    notesOutbox.watch(({ text, status, refusal }) => {
      Object.assign(this, { text: text ?? this.text, status, refusal });
    }, this.saved);
  },
  methods: {
    typed(event) {
      notesOutbox.typed(this.text, event.target.value);
    },
  },
};
