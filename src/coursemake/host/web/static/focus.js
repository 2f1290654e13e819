// A focus period on the coach's page: its plan, its countdown and its review.
const clockFace = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/** Each phase gives its nodes and, if it changes while it is shown, `show`. `send` takes a verb and a body. */
const PHASES = {
  planning(period, send) {
    const words = say.focus;
    const text = () => el("input", { type: "text", dir: "auto", autocomplete: "off", required: true });
    const fields = { action: text(), success: text(), minutes: el("input", { type: "number", min: 1, inputmode: "numeric", placeholder: words.usual }) };
    const start = () => send("start", { action: fields.action.value, success: fields.success.value, minutes: fields.minutes.valueAsNumber || null });
    const form = el(
      "form",
      { onsubmit: (event) => (event.preventDefault(), start()) },
      Object.entries(fields).map(([name, field]) => el("label", {}, words[name], field)),
      el("p.actions", {}, el("button.primary", {}, say.tutor.start), button(say.host.cancel, () => send("end"))),
    );
    // A default shows only in a field that nobody has typed in.
    const show = (period) => Object.entries(fields).forEach(([name, field]) => field.defaultValue === String(period[name] ?? "") || (field.defaultValue = period[name] ?? ""));
    return { nodes: [cardHeading(words.plan), form], show };
  },

  active({ action }, send) {
    const words = say.focus;
    const [face, bar] = [el("p.countdown", { role: "timer", "aria-label": words.left, dir: "ltr" }), el("progress", { "aria-hidden": "true" })];
    const [nudged, aim, blind] = [el("div", { role: "status" }), el("div"), el("div")];
    const [showNudge, showAim, showBlind] = [nudged, aim, blind].map(slot);
    const show = ({ started, ends, success, nudge, unwatched }, now) => {
      const [whole, left] = [Date.parse(ends) - Date.parse(started), Math.max(0, Date.parse(ends) - now)];
      face.textContent = clockFace(Math.ceil(Math.min(left, whole) / 1000));
      bar.value = 1 - left / whole;
      showNudge(nudge, () => nudge && el("p.nudge", { dir: "auto" }, nudge));
      showAim(success, () => successView(success) || successForm(send));
      showBlind(unwatched, () => unwatched && el("p.quiet.blind", {}, words.unwatched, " ", sentence(unwatched)));
    };
    const end = el("p.actions", {}, button(words.end, () => send("end")));
    return { nodes: [cardHeading(action), aim, face, bar, nudged, blind, end], show };
  },

  review({ action, success, drifts }, send) {
    const words = say.focus;
    const note = el("input", { type: "text", dir: "auto", autocomplete: "off" });
    const verdicts = ["yes", "partly", "no"].map((met) => button(words[met], () => send("review", { met, note: note.value })));
    const nodes = [
      cardHeading(words.met),
      el("p.why", { dir: "auto" }, action),
      successView(success),
      drifts > 0 && quiet(fill(words.drifts, drifts)),
      el("label", {}, words.note, note),
      el("p.answering.even", {}, verdicts),
      button(words.skip, () => send("end"), { class: "read" }),
    ];
    return { nodes };
  },
};
const successView = (success) => success && quiet(el("b", {}, say.focus.success), " · ", el("bdi", {}, success));
/** A period that a card started has no condition yet. */
const successForm = (send) => {
  const field = el("input", { type: "text", dir: "auto", autocomplete: "off", required: true });
  const onsubmit = (event) => (event.preventDefault(), send("plan", { success: field.value }));
  return el("form.aim", { onsubmit }, el("label", {}, say.focus.success, field), el("button", {}, say.focus.keep));
};

/** A phase is built once, so that what is typed in it stays. */
const focusPanel = (coach) => {
  const node = el("div.slip.period");
  let [shown, phase] = [];
  const show = (period, now) => {
    const key = `${period.phase} ${period.started}`;
    if (key !== shown) {
      const status = el("p.unread", { role: "alert" });
      const send = (verb, body = {}) => coach.act(node, status, `/focus/${verb}`, body, () => coach.choose());
      [shown, phase] = [key, PHASES[period.phase]?.(period, send)];
      coach.swap(node, phase && [el("p.tag", {}, say.modes.focus), phase.nodes, status]);
      node.hidden = !phase;
    }
    phase?.show?.(period, now);
  };
  return { node, show };
};
