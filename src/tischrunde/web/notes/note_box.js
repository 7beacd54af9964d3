// A note, and its editor. What is typed waits in localStorage until the server has confirmed it.
// It is sent when the field is left, so that one sitting makes one step in the history.
import { reactive } from "vue";

const PATIENCE = 3000;
// By what they are about: the `base` that was edited, the `text`, and any `trouble` in saving it.
const drafts = reactive({});
let prefix = null;
let inbox = null;

function withStorage(use) {
  try {
    use(localStorage);
  } catch {
    // The browser forbids it, or has no room. The draft then lasts as long as the page.
  }
}

function store(about) {
  const draft = drafts[about];
  withStorage((storage) => {
    if (draft) storage.setItem(prefix + about, JSON.stringify({ base: draft.base, text: draft.text }));
    else storage.removeItem(prefix + about);
  });
}

function send(about) {
  const draft = drafts[about];
  if (!draft || draft.sent === draft.text) return;
  const detail = { about, base: draft.base, text: (draft.sent = draft.text) };
  getHtmlElement(inbox)?.dispatchEvent(new CustomEvent("edited", { detail }));
  setTimeout(() => (draft.late = draft.sent === detail.text), PATIENCE);
}

window.noteAnswered = (about, text, trouble) => {
  const draft = drafts[about];
  if (!draft) return;
  Object.assign(draft, { trouble, sent: null, late: false });
  if (trouble) return;
  if (draft.text === text) delete drafts[about];
  else draft.base = text;
  store(about);
};

function sendAgain() {
  for (const [about, draft] of Object.entries(drafts)) {
    if (draft.sent === undefined) continue; // It is still being typed.
    draft.sent = null;
    send(about);
  }
}

function adoptEarlierPages() {
  withStorage((storage) => {
    for (const key of Object.keys(storage).filter((key) => key.startsWith(prefix))) {
      drafts[key.slice(prefix.length)] = { ...JSON.parse(storage.getItem(key)), sent: null };
    }
  });
  setTimeout(sendAgain);
}

export default {
  template: `
    <section class="note-box" :aria-label="words.title" @click="clicked">
      <div class="note-head">
        <span class="eyebrow">{{ words.title }}</span>
        <button v-if="open" type="button" class="btn btn-chip" @click.stop="finish">{{ words.done }}</button>
        <button v-else-if="saved" type="button" class="btn btn-bare btn-icon"
          :aria-label="words.edit" :title="words.edit" @click.stop="edit">edit</button>
      </div>
      <template v-if="open">
        <textarea ref="field" rows="5" :aria-label="words.title" :value="draft?.text ?? saved"
          @input="typed" @blur="save" @keydown.esc.stop="finish" @keyup.esc.stop
          @keydown.ctrl.enter="finish" @keydown.meta.enter="finish" />
        <div :class="trouble ? 'tone-bad' : 'muted'" role="status">{{ trouble || words.hint }}</div>
      </template>
      <button v-else-if="!saved" type="button" class="btn btn-bare note-empty" @click.stop="edit">{{ words.write }}</button>
      <div v-show="!open" class="note-body"><slot /></div>
    </section>`,
  props: { about: String, seat: String, inbox: Number, saved: String, words: Object },
  data: () => ({ editing: false }),
  computed: {
    draft() {
      return drafts[this.about];
    },
    open() {
      return this.editing || Boolean(this.draft);
    },
    trouble() {
      return this.draft?.trouble || (this.draft?.late ? this.words.unsaved : "");
    },
  },
  mounted() {
    if (prefix !== null) return;
    [prefix, inbox] = [`unsent note ${this.seat} `, this.inbox];
    adoptEarlierPages();
  },
  beforeUnmount() {
    this.save();
  },
  methods: {
    clicked({ target }) {
      const onWords = target.closest(".note-body > .markdown") && !target.closest("[data-link]");
      if (onWords && getSelection().isCollapsed) this.edit();
    },
    async edit() {
      this.editing = true;
      await this.$nextTick();
      this.fit();
      this.$refs.field.focus();
    },
    fit() {
      const { field } = this.$refs;
      if (field.scrollHeight > field.clientHeight) field.style.height = `${field.scrollHeight + 24}px`;
    },
    typed({ target }) {
      this.editing = true;
      drafts[this.about] ??= { base: this.saved };
      this.draft.text = target.value;
      store(this.about);
      this.fit();
    },
    save() {
      send(this.about);
    },
    finish() {
      this.save();
      this.editing = false;
    },
  },
};
