// The tutor beside a lesson: a column on a wide screen, and a sheet on a narrow one.
const WORKFLOWS = ["learn", "diagnose", "quiz", "bridge", "review"];

const bridgeForm = (topics, begin) => {
  const others = topics.filter(({ id, ready }) => ready && id !== here.topic);
  const topic = el("select", {}, others.map(({ id, title }) => el("option", { value: id }, title)));
  const field = el("input", { type: "text", maxlength: 100, dir: "auto", placeholder: say.tutor.example, required: !others.length });
  const onsubmit = (event) => (event.preventDefault(), begin("bridge", { other: field.value.trim() || topic.value }));
  return el(
    "form.bridge",
    { onsubmit, hidden: true },
    others.length && el("label", {}, say.tutor.topic, topic),
    el("label", {}, say.tutor.field, field),
    el("button.primary", {}, say.tutor.start),
  );
};

const workflowMenu = (topics, unfinished, begin) => {
  const bridge = bridgeForm(topics, begin);
  const entry = (name) => {
    const begun = name !== "bridge" && unfinished.some(({ workflow }) => workflow === name);
    const label = [el("b", {}, say.workflow[name], begun && el("span.badge", {}, say.tutor.resume)), el("span", {}, say.about[name])];
    const unfold = ({ currentTarget }) => (currentTarget.ariaExpanded = !(bridge.hidden = !bridge.hidden));
    return el(
      "li",
      {},
      name === "bridge"
        ? [button(label, unfold, { class: "workflow", "aria-expanded": "false" }), bridge]
        : button(label, () => begin(name), { class: "workflow" }),
      begun && button(say.tutor.restart, () => begin(name, { fresh: true }), { class: "afresh" }),
    );
  };
  return el("div.choices", {}, el("p", {}, say.tutor.choose), el("ul", {}, WORKFLOWS.map(entry)), el("p.quiet.readers", {}, say.tutor.readers));
};

const addTutor = () => {
  const wide = matchMedia("(min-width: 75rem)");
  const lesson = document.querySelector(".lesson");
  const place = el("div.place");
  const title = el("h2", { id: "tutor-title", tabindex: -1 }, say.nav.tutor);
  let conversation;

  const leave = () => {
    conversation?.leave();
    conversation = null;
    title.textContent = say.nav.tutor;
    others.hidden = true;
  };
  const enter = (found) => {
    leave();
    const ended = () => button(say.tutor.others, choose, { class: "primary" });
    conversation = new Conversation(found, { covering, ended });
    title.textContent = `${say.nav.tutor} · ${say.workflow[found.workflow]}`;
    others.hidden = false;
    requestAnimationFrame(() => conversation?.scroll());
    return conversation.node;
  };
  const show = (make) => load(place, make, say.host.tutor);
  const unfinished = async () =>
    (await call("GET", mine("/conversations"))).filter(({ topic, done }) => topic === here.topic && !done);
  const menu = async (begun) => {
    const status = el("p.unread", { role: "alert" });
    const begin = (workflow, more) =>
      attempt(status, async () => {
        put(place, enter(await call("POST", mine("/conversations"), { workflow, topic: here.topic, ...more })));
        sessionStorage[`tutor ${here.topic}`] = conversation.address;
        conversation.scroller.focus({ preventScroll: true });
        speak(conversation.last.voice);
      });
    return [workflowMenu(await call("GET", "/api/topics"), begun, begin), status];
  };
  const choose = async () => {
    leave();
    await show(async () => menu(await unfinished()));
    title.focus();
  };
  const resume = () =>
    show(async () => {
      if (!session?.learner) return empty(session ? say.host.no_learner : reachable ? say.host.signed_out : say.host.tutor);
      const begun = await unfinished();
      const addresses = begun.map(({ id }) => mine(`/conversations/${id}`));
      const address = addresses.find((one) => one === sessionStorage[`tutor ${here.topic}`]) ?? addresses[0];
      return address ? enter(await call("GET", address)) : menu(begun);
    });

  const others = iconButton("others", say.tutor.others, choose, { hidden: true });
  const head = el("div.head", {}, title, voiceSwitch(() => conversation?.last.voice ?? []), others, iconButton("close", say.close, () => toggle(false)));
  const panel = el("dialog", { id: "tutor", "aria-labelledby": title.id, oncancel: () => toggle(false) }, head, place);
  const opener = button([icon("tutor"), el("span", {}, say.nav.tutor)], () => toggle(!panel.open), { "aria-controls": panel.id });

  const cover = el(
    "div.cover",
    { hidden: true, role: "region", "aria-label": say.phase.reconstruction },
    el("p", {}, say.tutor.covered),
    el("p.actions", {}, button(say.tutor.back, () => toggle(true), { class: "primary" }), button(say.tutor.uncover, () => conversation.uncover())),
  );
  const covering = (covered) => {
    document.documentElement.classList.toggle("from-memory", covered);
    cover.hidden = !covered;
  };
  // Search would show the lesson's text.
  addEventListener("keydown", (event) => event.key === "/" && !cover.hidden && event.stopPropagation(), true);

  /** A column stays open until it is closed. A sheet is open only where it was opened. */
  const arrange = () => {
    const open = wide.matches ? !localStorage.tutorClosed : sessionStorage.sheet === here.topic;
    panel.close();
    if (open && wide.matches) panel.open = true;
    else if (open) panel.showModal();
    opener.ariaExpanded = open;
    const outline = document.querySelector(".outline details");
    if (outline) outline.open = matchMedia(open ? "(min-width: 105rem)" : "(min-width: 80rem)").matches;
    if (open) conversation?.scroll();
    else hush();
  };
  const toggle = (open) => {
    if (wide.matches) localStorage.tutorClosed = open ? "" : "yes";
    else sessionStorage.sheet = open ? here.topic : "";
    arrange();
    (open ? title : opener).focus({ preventScroll: true });
  };

  // A phone's keyboard covers the page, and the sheet must end above it.
  const fit = () => {
    panel.style.setProperty("--seen", `${visualViewport.height * visualViewport.scale}px`);
    panel.style.setProperty("--above", `${visualViewport.scale > 1 ? 0 : visualViewport.offsetTop}px`);
  };
  for (const change of ["resize", "scroll"]) visualViewport.addEventListener(change, fit);

  lesson.append(cover, panel);
  document.querySelector(".sections").append(opener);
  wide.onchange = arrange;
  arrange();
  resume();
};
