// /app/coach: how things stand, one proposal, and ways to ask for another.
const COACH_POLL = 4000;
const DOUBLE_TAP = 500;
const THOUGHT = "coach-thought";

/** What is typed stays on the device until the host has it. */
const captureSection = (coach) => {
  const words = say.coach;
  const status = el("p.unread", { role: "alert" });
  const keep = () => (box.value ? localStorage.setItem(THOUGHT, box.value) : localStorage.removeItem(THOUGHT));
  const box = el("textarea", { rows: 2, dir: "auto", required: true, "aria-label": words.thought, oninput: keep });
  let key = newKey();
  const restore = () => (box.value = localStorage.getItem(THOUGHT) ?? "");
  const onsubmit = (event) => {
    event.preventDefault();
    const text = box.value;
    coach.act(form, status, "/capture", { text, key }, ({ proposal }) => {
      key = newKey();
      if (box.value.startsWith(text)) box.value = box.value.slice(text.length).trimStart();
      keep();
      coach.choose(proposal, box.value === "");
    });
  };
  const form = el("form.thought", { onsubmit }, box, el("button", {}, say.modes.capture));
  addEventListener("storage", (event) => event.key === THOUGHT && restore());
  restore();
  return section(words.thought, form, status);
};

const askSection = (coach) => {
  const [status, silent] = [el("p.unread", { role: "alert" }), el("div")];
  const ask = (mode) => coach.act(modes, status, "/propose", { mode }, ({ proposal }) => coach.choose(proposal));
  const modes = el("p.answering.even", {}, ["study", "focus", "off_screen"].map((mode) => button(say.modes[mode], () => ask(mode))));
  const plan = button(say.focus.plan, () => coach.act(plan, status, "/focus/plan", {}, () => coach.choose()), { class: "read" });
  return { node: section(say.coach.ask, modes, status, plan, silent), show: slot(silent) };
};

/** A list that is folded away, and hidden while it is empty. */
const folded = (title, row) => {
  const [summary, list] = [el("summary"), el("ul.rows")];
  const [node, rows] = [el("details.fold", {}, summary, list), new Map()];
  const show = (proposals) => {
    node.hidden = !proposals.length;
    summary.textContent = fill(title, proposals.length);
    arrange(list, proposals.map((one) => once(rows, one.id, () => el("li", {}, row(one)))));
  };
  return { node, show };
};

class CoachPage {
  /** It counts the replies to acts. A poll that one overtook is out of date. */
  acts = 0;
  /** The notices of the last act. */
  told = [];
  /** The proposal that the person turned to. It may be settled. */
  chosen = null;
  card = null;

  constructor(state) {
    const words = say.coach;
    this.state = state;
    const [standing, signs] = [el("div.standing-by"), el("div.signs")];
    this.slots = { standing: slot(standing), signs: slot(signs) };
    Object.assign(this, { stage: el("div"), stale: el("p.trouble", { role: "status" }), said: el("p.unseen", { role: "status" }) });
    [this.period, this.ask, this.gates] = [focusPanel(this), askSection(this), gatesPanel(this)];
    const turn = (id) => (this.choose(this.state.proposals.find((one) => one.id === id)), this.show());
    this.others = folded(words.others, ({ id, text, why }) => [button(text, () => turn(id), { class: "person", dir: "auto" }), quiet(el("bdi", {}, why))]);
    this.done = folded(words.lately, (one) => [el("p.prose", {}, outcomeView(one)), quiet(moment(one.settled), " ", resultLink(one))]);
    const first = el("div", {}, this.stale, standing, this.period.node, this.stage, signs, this.others.node);
    this.node = el("div.columns", {}, first, el("div", {}, this.ask.node, captureSection(this), this.done.node, this.gates.node, this.said));
    this.take(state);
    this.show();
    this.said.textContent = "";
  }

  /** Follow the host while the page is in sight. */
  follow() {
    setInterval(() => this.poll(), COACH_POLL);
    setInterval(() => document.hidden || this.period.show(this.state.focus, Date.now() + this.skew), 250);
    document.addEventListener("visibilitychange", () => this.poll());
    addEventListener("online", () => this.poll());
  }

  async poll() {
    if (document.hidden || this.isPolling) return;
    const { acts } = this;
    let trouble = "";
    this.isPolling = true;
    try {
      const state = await call("GET", "/api/coach");
      if (acts === this.acts) this.take(state);
    } catch (failure) {
      // The bar says when the host is out of reach.
      if (failure.status) trouble = failure.message;
    }
    this.isPolling = false;
    if (this.stale.textContent !== trouble) this.stale.textContent = trouble;
    this.show();
  }

  async send(method, path, body) {
    try {
      const reply = await call(method, `/api/coach${path}`, body, 40 * PATIENCE);
      this.acts += 1;
      this.told = reply.told ?? [];
      return reply;
    } catch (failure) {
      throw failure.status ? failure : Object.assign(failure, { message: say.coach.lost });
    }
  }

  /** Post once for each press of a control, and give the reply to `then` before it is shown. */
  act(control, status, path, body, then) {
    return press(control, status, async () => {
      const reply = await this.send("POST", path, body);
      this.take(reply);
      then(reply);
      control.ariaBusy = null;
      this.show();
    });
  }

  /** What is new comes to the front: an action that was taken elsewhere, or else a proposal. */
  take(state) {
    const isNew = (list) => state[list][0] && !this.state[list].some(({ id }) => id === state[list][0].id);
    if (isNew("done")) this.chosen = state.done[0];
    else if (isNew("proposals")) this.chosen = null;
    Object.assign(this, { state, skew: Date.parse(state.now) - Date.now() });
  }

  /** Turn to a proposal, or with none to whatever comes first. */
  choose(proposal = null, isLeading = true) {
    Object.assign(this, { chosen: proposal, isAsked: true, isLeading });
  }

  /** The second tap of two must not land on what the first one brought. */
  hold() {
    this.node.animate({ pointerEvents: ["none", "none"] }, DOUBLE_TAP);
  }

  /** Fill a place afresh. The focus moves only if it would be lost. */
  swap(place, nodes) {
    this.isLeading ||= place.contains(document.activeElement);
    put(place, nodes);
    if (this.node.isConnected) this.hold();
  }

  /** The proposal for the card. During a focus period, all but those about drift stay folded. */
  current() {
    const { proposals, done, focus } = this.state;
    const find = (one, among) => among.find(({ id }) => id === one?.id);
    if (this.card?.isInUse && !this.isAsked) return find(this.card.one, [...proposals, ...done]) ?? this.card.one;
    const isLocked = focus.phase === "locked";
    const isSettled = ["taken", "dismissed"].includes(this.chosen?.state);
    // A period that has begun is its own result.
    if (isSettled && this.chosen.effector === "focus" && !isLocked) this.chosen = null;
    else if (isSettled) return this.chosen;
    return find(this.chosen, proposals) ?? proposals.find(({ effector }) => isLocked || effector === "minimise");
  }

  showStage(one) {
    const words = say.coach;
    const isSettled = ["taken", "dismissed"].includes(one?.state);
    const isIdle = !one && this.state.focus.phase === "locked";
    const key = [one?.id, isSettled, isIdle].join();
    if (key === this.staged) return this.card?.show(one);
    this.staged = key;
    this.card = one && !isSettled ? new ProposalCard(one, this) : null;
    const settled = isSettled && settledView(one, () => (this.choose(), this.show()));
    this.swap(this.stage, this.card?.node ?? (settled || (isIdle && el("div.slip.idle", {}, cardHeading(words.none), quiet(words.idle)))));
    if (one && !this.isLeading) this.said.textContent = one.state === "taken" ? one.result : one.text;
  }

  show() {
    const words = say.coach;
    const { mode, proposals, done, focus, gates, quiet: silent } = this.state;
    const isLocked = focus.phase === "locked";
    // What the last run said would distract from a focus period.
    const { status, pattern, notices = [] } = isLocked ? this.state : {};
    const [one, told] = [this.current(), [...new Set([...notices, ...this.told])]];
    const flag = (id, label) => el("a.badge.warned", { href: `#${id}` }, label);
    const sign = (id, title, ...nodes) => el("section.trouble", { id }, el("h2", {}, title), nodes);
    this.slots.standing([mode, status, Boolean(pattern), told.length, isLocked], () => [
      el("p.flags", {}, isLocked && el("span.badge", {}, say.modes[mode]), pattern && flag("pattern", words.pattern), told.length && flag("notices", fill(words.notices, told.length))),
      status && boxed(words.status, sentence(status)),
    ]);
    this.slots.signs([pattern, told], () => [
      pattern && sign("pattern", words.pattern, el("p", { dir: "auto" }, pattern)),
      told.length && sign("notices", fill(words.notices, told.length), told.map((text) => el("p", {}, sentence(text)))),
    ]);
    this.period.show(focus, Date.now() + this.skew);
    this.showStage(one);
    this.others.show(proposals.filter(({ id }) => id !== one?.id));
    this.done.show(done);
    this.gates.show(gates);
    this.ask.node.hidden = !isLocked;
    this.ask.show(silent, () => silent && quiet(words.silent, " ", sentence(silent)));
    if (this.isLeading && !this.card?.open) this.lead();
    this.isAsked = this.isLeading = false;
  }

  /** Bring the card into sight, and have it read out. */
  lead() {
    const heading = this.stage.querySelector("h2") ?? this.period.node.querySelector("h2");
    heading.focus({ preventScroll: true });
    if (this.period.node.contains(heading) || this.period.node.hidden) scrollTo(0, 0);
    else this.stage.scrollIntoView({ block: "nearest" });
  }
}

const coachView = async () => {
  const page = new CoachPage(await call("GET", "/api/coach"));
  page.follow();
  return page.node;
};
