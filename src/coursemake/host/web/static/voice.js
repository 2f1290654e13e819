// The browser speaks a turn's `[voice …] text` lines. It is off until it is asked for.
const RATES = { slow: 0.85, fast: 1.15 };
const PITCHES = { curious: 1.1, warm: 1.05, calm: 0.95 };
const hush = () => self.speechSynthesis?.cancel();

const speak = (lines) => {
  if (!localStorage.speak) return;
  hush();
  for (const line of lines) {
    const [, fields, words] = /^\[voice ([^\]]*)\]\s*(.*)$/.exec(line);
    const how = Object.fromEntries(fields.split(" ").map((field) => field.split("=")));
    const utterance = new SpeechSynthesisUtterance(words);
    Object.assign(utterance, { lang: locale, rate: RATES[how.pace] ?? 1, pitch: PITCHES[how.affect] ?? 1 });
    if (words) speechSynthesis.speak(utterance);
  }
};

/** The switch. `current` gives the lines to speak when it is turned on. */
const voiceSwitch = (current) => {
  if (!self.speechSynthesis) return null;
  const toggle = () => {
    localStorage.speak = localStorage.speak ? "" : "on";
    made.ariaPressed = Boolean(localStorage.speak);
    hush();
    speak(current());
  };
  const made = iconButton("speak", say.tutor.speak, toggle, { "aria-pressed": String(Boolean(localStorage.speak)) });
  return made;
};
