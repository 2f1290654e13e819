// The app's sections, and the state of the connection, in the site's bar.
const banner = (words, dismissed = () => {}) => {
  document.querySelector(".banner")?.remove();
  const close = iconButton("close", say.close, () => (dismissed(), made.remove()));
  const made = el("div.banner", { role: "alert" }, el("p", {}, words), close);
  document.querySelector(".bar").append(made);
};

const addBar = () => {
  const link = (name, href) => {
    const current = here.view === name || (name === "lessons" && here.view === "site");
    return el("a", { href, "aria-current": current && "page" }, icon(name), el("span", {}, say.nav[name]));
  };
  const sections = el(
    "nav.sections",
    { "aria-label": say.nav.label },
    link("lessons", "/index.html"),
    session?.learner && [link("review", "/app/review"), link("progress", "/app/progress")],
    session?.coach && link("coach", "/app/coach"),
    session?.role === "teacher" && link("teacher", "/app/teacher"),
  );
  const state = el("p.state", { role: "status" });
  document.querySelector(".bar .home").after(state, sections);

  const show = async () => {
    const { length } = (await waiting()).filter(({ kind }) => kind !== "helps");
    const words = [!reachable && say.host.offline, length && fill(say.host.waiting, length)].filter(Boolean).join(" · ");
    if (state.textContent !== words) state.textContent = words;
    if (!session?.learner) return;
    const dropped = under(session.learner.id, "dropped");
    const count = (await stored("kept", "getAllKeys", dropped)).length;
    if (count) banner(fill(say.host.dropped, count), () => kept.remove(dropped));
  };
  for (const what of ["outbox", "reached", "lost"]) news.addEventListener(what, show);
  show();
};
