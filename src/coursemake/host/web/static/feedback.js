// Up, down or confused, on the tutor's last turn. The last two take a note.
const feedbackView = ({ topic, item }) => {
  const status = el("span.quiet", { role: "status" });
  const note = el("input", { type: "text", maxlength: 2000, dir: "auto", "aria-label": say.feedback.note, placeholder: say.feedback.note });
  let chosen;
  const give = () =>
    attempt(status, async () => {
      await call("POST", mine("/feedback"), { signal: chosen, topic: topic ?? "", item: item ?? "", note: note.value });
      for (const one of signals) one.disabled = true;
      form.remove();
      status.textContent = say.feedback.thanks;
    });
  const form = el("form", { hidden: true, onsubmit: (event) => (event.preventDefault(), give()) }, note, el("button", {}, say.tutor.send));
  const choose = (signal) => {
    chosen = signal;
    for (const one of signals) one.ariaPressed = one.name === signal;
    form.hidden = signal === "up";
    if (form.hidden) give();
    else note.focus();
  };
  const signals = ["up", "down", "confused"].map((name) =>
    iconButton(name, say.feedback[name], () => choose(name), { name, "aria-pressed": "false" }),
  );
  return el("div.signals", { role: "group", "aria-label": say.feedback.heading }, signals, status, form);
};
