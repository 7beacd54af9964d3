// The sound and the buzz that call a player. Each device keeps its own choice of them.
window.calls = (() => {
  const NOTES = [660, 880];
  const NOTE_SECONDS = 0.18;
  const BUZZ_MS = [120, 80, 120];
  const chosen = {};
  let audio = null;

  function wants(way) {
    try {
      return chosen[way] ?? localStorage.getItem(`call by ${way}`) === "true";
    } catch {
      return false; // The browser forbids it.
    }
  }

  function choose(way, wanted) {
    chosen[way] = wanted;
    try {
      localStorage.setItem(`call by ${way}`, wanted);
    } catch {
      // The choice then lasts as long as the page.
    }
    if (wanted) Promise.resolve(unlock()).then(ways[way]);
  }

  // Browsers allow sound only after a tap, and iOS wants another after each interruption.
  function unlock() {
    if (wants("sound") && audio?.state !== "running") return (audio ??= new AudioContext()).resume();
  }

  const ways = {
    sound() {
      // It would else be played at the next tap, when it is no longer news.
      if (audio?.state !== "running") return;
      NOTES.forEach((frequency, index) => {
        const start = audio.currentTime + index * NOTE_SECONDS;
        const [note, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio, { gain: 0 })];
        volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(0.3, start + 0.01);
        volume.gain.exponentialRampToValueAtTime(0.001, start + 3 * NOTE_SECONDS);
        note.connect(volume).connect(audio.destination);
        note.start(start);
        note.stop(start + 3 * NOTE_SECONDS);
      });
    },
    buzz: () => navigator.userActivation?.hasBeenActive !== false && navigator.vibrate?.(BUZZ_MS),
  };

  for (const type of ["click", "touchend", "keydown"]) addEventListener(type, unlock, { capture: true });
  return { wants, choose, ring: () => Object.keys(ways).filter(wants).forEach((way) => ways[way]()) };
})();
