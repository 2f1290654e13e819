// /app/progress: a learner's mastery, reviews and misconceptions, and their data.
const topicProgress = (topic, phrase) => {
  const concept = ({ name, mastery, answers }) =>
    el("li", {}, measured(phrase(name), mastery, false, `${say.progress.answers}: ${answers}`));
  const note = topic.mastered ? say.tutor.mastered : topic.needed && fill(say.progress.right, topic.right, topic.needed);
  const details = el(
    "details",
    {},
    el("summary", {}, measured(topic.title, topic.history.length ? topic.mastery : null, topic.mastered, note)),
    topic.history.length && [el("h3", {}, say.progress.history), historyChart(topic.history)],
    topic.concepts.length && [el("h3", {}, say.progress.concepts), el("ul.concepts", {}, topic.concepts.map(concept))],
    topic.ready && el("p", {}, el("a", { href: lessonAddress(topic.id) }, say.progress.open)),
  );
  return el("li", {}, details);
};

const dataSection = (place) => {
  const erase = async () => {
    await call("DELETE", mine());
    await forget();
    put(place, el("p.empty", { role: "status", tabindex: -1 }, say.progress.erased)).firstChild.focus();
  };
  const exported = el("a.button", { href: mine("/export"), download: "coursemake-record.json" }, say.progress.export);
  const [ask, confirmation] = confirmed(say.progress.erase, say.progress.warning, erase, { class: "danger" });
  const left = el("p.unread", { role: "alert" });
  const leave = async () => {
    await call("POST", "/api/leave");
    await kept.remove("session");
    announce("changed");
  };
  const out = button(say.progress.leave, () => attempt(left, leave));
  return section(say.progress.data, quiet(say.tutor.readers), el("p.actions", {}, exported, out, ask), left, confirmation);
};

/** A learner's lessons and misconceptions, as two lists. */
const progressLists = async ({ topics, misconceptions }) => {
  const phrase = await phrased([...topics.flatMap(({ concepts }) => concepts.map(({ name }) => name)), ...misconceptions.map(({ belief }) => belief)]);
  const belief = (one) => {
    const state = el(one.repaired ? "span.badge.good" : "span.badge.bad", {}, one.repaired ? say.progress.repaired : say.progress.unrepaired);
    const { title } = topics.find(({ id }) => id === one.topic);
    return el("li", {}, el("q", {}, phrase(one.belief)), quiet(state, ` ${title} · ${fill(say.progress.times, one.count)}`));
  };
  return [
    el("ul.rows", {}, topics.map((topic) => topicProgress(topic, phrase))),
    misconceptions.length ? el("ul.rows", {}, misconceptions.map(belief)) : empty(say.progress.no_beliefs),
  ];
};

const progressView = async (place) => {
  const found = await call("GET", mine("/progress"));
  const { learner, topics, forecast, due } = found;
  const who = el("p.who", { dir: "auto" }, learner);
  if (!topics.length) return [who, empty(say.progress.empty), dataSection(place)];
  const [rows, beliefs] = await progressLists(found);
  rows.querySelector("details").open = topics.length <= 3;
  return [
    who,
    tiles(
      [say.progress.mastered, topics.filter(({ mastered }) => mastered).length],
      [say.progress.answers, topics.reduce((sum, { answers }) => sum + answers, 0)],
      [say.progress.due, due],
    ),
    section(say.progress.topics, quiet(say.progress.meaning), rows),
    section(say.progress.forecast, forecastChart(forecast)),
    section(say.progress.beliefs, beliefs),
    dataSection(place),
  ];
};
