// A proposal of the coach: the card that waits for an answer, and what came of it.
const OWN_PAGE = /^\/(app\/review|lessons\/[\w%.~-]+\.html)$/;

/** The host's sentence, in which a command may stand between backticks. */
const sentence = (text) => el("bdi", {}, text.split(/`([^`]+)`/).map((part, at) => (at % 2 ? literal(part) : part)));
const cardHeading = (text) => el("h2", { tabindex: -1, dir: "auto" }, text);
const resultLink = ({ effector, ref }) =>
  ["review", "lesson"].includes(effector) && OWN_PAGE.test(ref) && el("a", { href: ref }, say.coach[`open_${effector}`]);
/** Beside its link, a result needs no command. */
const outcomeView = (one) => sentence(resultLink(one) ? one.result.replace(/ Go on with `[^`]*`\.$/, "") : one.result);

/** A sentence, which a diff may follow. */
const doesView = (does) => {
  const at = does.search(/^(--- |@@ )/m);
  if (at < 0) return el("p", {}, el("bdi", {}, spelled(does)));
  const lines = does.slice(at).replace(/^--- .*\n\+\+\+ .*\n/, "").split("\n");
  // A phone has room for one line on each side of a change.
  const near = lines.filter((line, n) => line[0] === "@" || [lines[n - 1], line, lines[n + 1]].some((one) => /^[-+]/.test(one)));
  const hunks = near.join("\n").replace(/^[-+ ]/gm, "$& ");
  return [el("p", {}, el("bdi", {}, spelled(does.slice(0, at)))), diffView(hunks)];
};

/** Starting a lesson or ticking a thing off writes no words, and a second try must have those of the first. */
const isEditable = ({ effector, action, was_tried }) =>
  !was_tried && !action.old.startsWith("frame:") && (["taskwarrior", "marvin"].includes(effector) ? !action.target : !["review", "lesson", "minimise"].includes(effector));

const settledView = (one, next) => {
  const isTaken = one.state === "taken";
  const link = isTaken && resultLink(one);
  if (link) link.className = "button primary";
  return el(
    "div.slip.settled",
    { "data-taken": String(isTaken) },
    el("p.tag", {}, isTaken && icon("done"), " ", isTaken ? say.coach.done : say.coach.dismissed),
    cardHeading(one.text),
    el("p", {}, isTaken ? outcomeView(one) : say.coach.rests),
    one.hint && quiet(sentence(one.hint)),
    el("p.actions", {}, link, button(say.close, next)),
  );
};

class ProposalCard {
  /** What is open: `edit`, `dismiss`, `discuss` or nothing. */
  open = "";

  constructor(one, coach) {
    const words = say.coach;
    Object.assign(this, { one, coach, heading: cardHeading(), status: el("p.unread", { role: "alert" }) });
    this.wording = el("textarea", { rows: 2, dir: "auto", "aria-label": words.wording });
    this.editor = el("div.editor", {}, this.wording, el("p.quiet", {}, words.reworded, " ", button(say.host.cancel, () => this.turnTo(""), { class: "read" })));
    this.confirm = button(words.confirm, () => this.send("confirm", this.open === "edit" ? { text: this.wording.value } : {}), { class: "primary" });
    this.openers = {
      edit: iconButton("edit", words.edit, () => this.turnTo("edit")),
      dismiss: button(words.dismiss, () => this.turnTo("dismiss")),
      discuss: button(words.discuss, () => this.turnTo("discuss")),
    };
    this.fields = { edit: this.wording };
    this.forms = { dismiss: this.form("dismiss", "reason", words.dismiss), discuss: this.form("discuss", "message", say.tutor.send) };
    this.answers = el("p.answering", {}, this.confirm, this.openers.dismiss, this.openers.discuss);
    const [about, talk, failure] = [el("div"), el("div.discussion", { role: "log", "aria-label": words.discuss }), el("div", { role: "alert" })];
    Object.assign(this, { talk, slots: { about: slot(about), failure: slot(failure) } });
    const foot = el("div.replies", {}, failure, this.status, this.answers, Object.values(this.forms));
    this.node = el("div.slip.proposal", {}, el("div.wording", {}, this.heading, this.openers.edit), this.editor, about, talk, foot);
    this.node.addEventListener("keydown", ({ key }) => key === "Escape" && this.open && this.turnTo(""));
    this.show(one);
  }

  form(verb, name, label) {
    const field = (this.fields[verb] = el("input", { type: "text", dir: "auto", autocomplete: "off", required: verb === "discuss" }));
    const onsubmit = (event) => (event.preventDefault(), this.send(verb, { [name]: field.value }));
    const isLine = verb === "dismiss" && this.one.about.startsWith("frame:");
    const never = isLine && button(say.coach.never, () => this.send(verb, { [name]: field.value, forever: true }));
    const actions = el("p.actions", {}, el("button.primary", {}, label), never, button(say.close, () => this.turnTo("")));
    return el("form", { onsubmit }, el("label", {}, say.coach[name], field), actions);
  }

  /** Whether the person is at work on it, so that no other may take its place. */
  get isInUse() {
    return Boolean(this.open || this.node.ariaBusy);
  }

  turnTo(open) {
    const before = this.open;
    this.open = open;
    if (open === "edit") this.wording.value ||= this.one.text;
    this.show(this.one);
    this.coach.hold();
    (this.fields[open] ?? this.openers[before]).focus();
  }

  send(verb, body) {
    return this.coach.act(this.node, this.status, `/proposals/${encodeURIComponent(this.one.id)}/${verb}`, body, ({ proposal }) => {
      if (verb === "discuss" && this.fields.discuss.value === body.message) this.fields.discuss.value = "";
      if (proposal.id !== this.one.id || verb !== "discuss") this.open = "";
      this.coach.choose(proposal);
    });
  }

  show(one) {
    const words = say.coach;
    const { text, why, does, by, state, result, was_tried, discussion } = (this.one = one);
    if (this.open === "edit" && !isEditable(one)) this.open = "";
    if (this.heading.textContent !== text) this.heading.textContent = text;
    this.slots.about([why, does, by], () => [
      el("div.why", {}, boxed(words.why, why)),
      el("div.does", {}, el("b", {}, words.does), doesView(does)),
      quiet(by === "rules" ? words.by_rules : fill(words.by_model, by)),
    ]);
    this.slots.failure([state, result], () => state === "failed" && el("p.failure", {}, el("b", {}, words.failed), " ", sentence(result)));
    // The log only grows, so that a screen reader says each reply once.
    const added = discussion.slice(this.talk.children.length);
    for (const { words: said, reply } of added) {
      this.talk.append(el("div", {}, el("div.sent", {}, el("p", { dir: "auto" }, unseen(`${say.tutor.you}: `), said)), el("p", {}, sentence(reply))));
    }
    if (was_tried && this.confirm.textContent !== say.host.retry) this.confirm.textContent = say.host.retry;
    this.heading.classList.toggle("unseen", this.open === "edit");
    this.editor.hidden = this.open !== "edit";
    this.openers.edit.hidden = this.open === "edit" || !isEditable(one);
    this.answers.hidden = this.open in this.forms;
    for (const [verb, form] of Object.entries(this.forms)) form.hidden = verb !== this.open;
    if (added.length && this.node.contains(document.activeElement)) this.forms[this.open]?.scrollIntoView({ block: "nearest" });
  }
}
