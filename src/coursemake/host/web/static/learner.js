// One learner, as their teacher sees them: a sheet over /app/teacher.
const linkField = ({ name, link }) => {
  const address = el("input", { type: "text", readonly: true, value: link, dir: "ltr", "aria-label": `${say.teacher.link}: ${name}` });
  const status = el("span.unseen", { role: "status" });
  // The clipboard's newer interface is missing on plain HTTP.
  const copy = button(say.teacher.copy, () => {
    address.select();
    if (document.execCommand("copy")) copy.textContent = status.textContent = say.teacher.copied;
  });
  return el("div.inline", {}, address, copy, status);
};

/** A conversation to read. Nothing in it can be answered. */
const transcript = ({ exchanges }, name) =>
  exchanges.map(({ message, turn }, number) => {
    const remark = turn.html.remark && remarkView(marked("div", turn.html.remark));
    const said = el("div.said", {}, unseen(`${say.nav.tutor}: `), leadView(turn), remark, restView(turn));
    for (const option of said.querySelectorAll("button")) option.disabled = true;
    return el("div.exchange", { tabindex: -1 }, message && sentView(message, exchanges[number - 1]?.turn, name), said);
  });

/** `wanted` names a conversation to open, and its turn to show. */
const conversationRow = (address, name, title, wanted) => ({ id, workflow, topic, updated }) => {
  const place = el("div.transcript");
  const open = id === wanted?.conversation;
  const ontoggle = async () => {
    if (!fold.open || place.firstChild) return;
    await load(place, async () => transcript(await call("GET", `${address}/conversations/${id}`), name));
    const exchange = open && place.children[wanted.turn];
    if (!exchange) return;
    exchange.classList.add("wanted");
    exchange.focus({ preventScroll: true });
    exchange.scrollIntoView();
  };
  const heading = [say.workflow[workflow], title(topic)].filter(Boolean).join(" · ");
  const fold = el("details", { open, ontoggle }, el("summary", {}, heading, " ", el("span.quiet", {}, moment(updated))), place);
  return el("li", {}, fold);
};

/** `changed` is called on closing, if the learner has a new link or is erased. */
const showLearner = (learner, title, changed, wanted) => {
  const { id, name } = learner;
  const address = `/api/learners/${id}`;
  let isChanged = false;
  const link = el("div", {}, linkField(learner));
  const renew = async () => {
    put(link, linkField(await call("POST", `${address}/link`)));
    isChanged = true;
  };
  const erase = async () => {
    await call("DELETE", address, undefined, 4 * PATIENCE);
    isChanged = true;
    sheet.close();
  };
  const view = async () => {
    const [found, held] = await Promise.all([call("GET", `${address}/progress`), call("GET", `${address}/conversations`)]);
    const [topics, beliefs] = await progressLists(found);
    const talks = held.map(conversationRow(address, name, title, wanted));
    const [askLink, newLink] = confirmed(say.teacher.new_link, fill(say.teacher.old_link, name), renew);
    const [askErase, erasure] = confirmed(say.teacher.erase, fill(say.teacher.warning, name), erase, { class: "danger" });
    const exported = el("a.button", { href: `${address}/export`, download: true }, say.teacher.export);
    return [
      section(say.progress.topics, found.topics.length ? topics : empty(say.teacher.no_answers)),
      found.misconceptions.length && section(say.progress.beliefs, beliefs),
      section(say.teacher.conversations, talks.length ? el("ul.rows", {}, talks) : empty(say.teacher.no_conversations)),
      section(say.teacher.record, link, el("p.actions", {}, askLink, exported, askErase), newLink, erasure),
    ];
  };
  const place = el("div.place");
  const head = el("div.head", {}, el("h2", { dir: "auto" }, name), iconButton("close", say.close, () => sheet.close()));
  const sheet = el("dialog.learner", { "aria-label": name, onclose: () => (sheet.remove(), isChanged && changed()) }, head, place);
  document.querySelector("main").append(sheet);
  sheet.showModal();
  load(place, view);
};
