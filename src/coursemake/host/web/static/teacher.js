// /app/teacher: the class, its learners' links, and the claims that wait for a sign-off.
const AT_FIRST = 10;

/** A list that shows its first rows, or `none` if it has none. */
const listed = (entries, row, none, first = AT_FIRST) => {
  if (!entries.length) return empty(none);
  const item = (entry) => el("li", { tabindex: -1 }, row(entry));
  const list = el("ul.rows", {}, entries.slice(0, first).map(item));
  const rest = () => {
    list.append(...entries.slice(first).map(item));
    list.children[first].focus();
    more.remove();
  };
  const more = el("p.actions", {}, button(fill(say.teacher.more, entries.length - first), rest));
  return [list, entries.length > first && more];
};

const learnerRow = ({ name, link, answers, mastered, last_seen }) => {
  const address = el("input", { type: "text", readonly: true, value: link, dir: "ltr", "aria-label": `${say.teacher.link}: ${name}` });
  const status = el("span.unseen", { role: "status" });
  // The clipboard's newer interface is missing on plain HTTP.
  const copy = button(say.teacher.copy, () => {
    address.select();
    if (document.execCommand("copy")) copy.textContent = status.textContent = say.teacher.copied;
  });
  return [
    el("b", { dir: "auto" }, name),
    quiet(last_seen ? fill(say.teacher.seen, answers, mastered, moment(last_seen)) : say.teacher.unseen),
    el("details.link", {}, el("summary", {}, say.teacher.link), el("div.inline", {}, address, copy, status)),
  ];
};

const learnersSection = (members, known) => {
  const learners = known.map((one) => ({ ...members.find(({ id }) => id === one.id), ...one }));
  const list = el("div");
  const show = () => put(list, listed(learners, learnerRow, say.teacher.no_learners, Infinity));
  const name = el("input", { type: "text", required: true, maxlength: 100, dir: "auto", "aria-label": say.teacher.name, placeholder: say.teacher.name });
  const status = el("p.unread", { role: "alert" });
  const add = async () => {
    const added = await call("POST", "/api/learners", { name: name.value });
    if (!learners.some(({ id }) => id === added.id)) learners.unshift(added);
    const link = show().querySelectorAll(".link")[learners.findIndex(({ id }) => id === added.id)];
    name.value = "";
    link.open = true;
    link.querySelector("button").focus();
  };
  const onsubmit = (event) => (event.preventDefault(), attempt(status, add));
  const form = el("form.inline", { onsubmit }, name, el("button.primary", {}, say.teacher.add));
  return section(say.teacher.learners, quiet(say.teacher.links), form, status, show());
};

const signoffsSection = (queue) => {
  const by = el("input", { type: "text", required: true, dir: "auto", autocomplete: "name", value: localStorage.signer });
  const row = ({ topic, title, claim, hash, html, where, why, drafted, passage }) => {
    const source = el("input", { type: "text", dir: "auto" });
    const status = el("p.unread", { role: "alert" });
    const decide = (verdict) => {
      source.required = verdict === "confirm";
      if (!by.reportValidity() || !source.reportValidity()) return;
      localStorage.signer = by.value;
      attempt(status, async () => {
        await call("POST", "/api/signoffs", { topic, claim, hash, verdict, source: source.value, by: by.value });
        const words = verdict === "confirm" ? say.teacher.confirmed : say.teacher.rejected;
        put(controls, el("p.decided", { tabindex: -1 }, words)).firstChild.focus();
      });
    };
    const actions = [button(say.teacher.confirm, () => decide("confirm"), { class: "primary" }), button(say.teacher.reject, () => decide("reject"), { class: "danger" })];
    const controls = el("div", {}, el("label", {}, say.teacher.source, source), el("p.actions", {}, actions), status);
    return [
      el("p.tag", {}, title),
      marked("div.statement", html),
      drafted && el("small.drafted", {}, `${say.tutor.remark}: ${drafted}`),
      passage && el("blockquote", { dir: "auto" }, passage),
      quiet(el("bdi", {}, where), why && [" · ", el("bdi", {}, why)]),
      controls,
    ];
  };
  return section(say.teacher.signoffs, queue.length && el("label.signer", {}, say.teacher.by, by), listed(queue, row, say.teacher.no_signoffs));
};

const teacherView = async () => {
  const queue = el("div");
  const [overview, learners] = await Promise.all([call("GET", "/api/class"), call("GET", "/api/learners")]);
  const { weak_concepts: weak, misconceptions, feedback, topics } = overview;
  const phrase = await phrased([...weak.map(({ concept }) => concept), ...misconceptions.map(({ belief }) => belief)]);
  const concept = (one) =>
    measured(phrase(one.concept), one.mastery, false, `${one.title} · ${fill(say.teacher.struggling, one.struggling, one.learners)}`);
  const belief = (one) => [el("q", {}, phrase(one.belief)), quiet(`${one.title} · ${fill(say.teacher.held, one.learners, one.open)}`)];
  const topic = (one) =>
    measured(one.title, one.mastery, one.mastered === one.learners, fill(say.teacher.mastered, one.mastered, one.learners));
  const given = (one) => [
    el("b", {}, one.title),
    quiet(["up", "down", "confused"].map((signal) => `${say.feedback[signal]}: ${one[signal]}`).join(" · ")),
    one.notes.map((note) => el("blockquote", { dir: "auto" }, note)),
  ];
  await load(queue, async () => signoffsSection(await call("GET", "/api/signoffs")));
  return el(
    "div.columns",
    {},
    el(
      "div",
      {},
      section(say.teacher.weak, listed(weak, concept, say.teacher.no_weak)),
      section(say.teacher.beliefs, listed(misconceptions, belief, say.progress.no_beliefs)),
      topics.length && section(say.teacher.topics, listed(topics, topic)),
      section(say.feedback.heading, listed(feedback, given, say.teacher.no_feedback)),
    ),
    el("div", {}, learnersSection(overview.learners, learners), queue),
  );
};
