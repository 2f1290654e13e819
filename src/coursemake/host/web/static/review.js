// /app/review: what is due, and the conversation that goes through it.
const reviewView = async (place) => {
  const [due, topics, progress, begun] = await Promise.all(
    [mine("/due"), "/api/topics", mine("/progress"), mine("/conversations")].map((address) => call("GET", address)),
  );
  const talk = (found) => {
    const again = () => (conversation.leave(), load(place, () => reviewView(place)));
    const conversation = new Conversation(found, { ended: () => button(say.close, again, { class: "primary" }) });
    const head = el("div.head", {}, el("h2", {}, say.nav.tutor), voiceSwitch(() => conversation.last.voice));
    requestAnimationFrame(() => {
      conversation.scroll();
      conversation.scroller.focus({ preventScroll: true });
    });
    return el("section.sitting", {}, head, conversation.node);
  };
  const open = begun.find(({ workflow, topic, done }) => workflow === "review" && !topic && !done);
  if (open) return talk(await call("GET", mine(`/conversations/${open.id}`)));

  const coming = progress.forecast.some(({ count }) => count) && section(say.progress.forecast, forecastChart(progress.forecast));
  if (!due.length) {
    const next = progress.next_due ? fill(say.review.next, moment(progress.next_due)) : say.review.first;
    return [empty(el("b", {}, say.review.none), " ", next), coming];
  }
  const row = ({ id, title }) => {
    const own = due.filter(({ topic }) => topic === id);
    const cards = own.filter(({ card }) => card).length;
    return own.length && el("li", {}, el("a", { href: lessonAddress(id) }, title), quiet(fill(say.review.counts, own.length - cards, cards)));
  };
  const status = el("p.unread", { role: "alert" });
  const start = () => attempt(status, async () => put(place, talk(await call("POST", mine("/conversations"), { workflow: "review" }))));
  return [
    section(fill(say.review.due, due.length), el("ul.rows", {}, topics.map(row))),
    el("p.actions", {}, button(say.review.start, start, { class: "primary" })),
    status,
    coming,
  ];
};
