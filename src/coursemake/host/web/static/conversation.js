// A conversation with the tutor. The host owns it, and this only looks in.
class Conversation {
  turns = [];

  /** `covering` is told whether the learner is to work from memory; `ended` gives what to offer at the end. */
  constructor(found, { covering = () => {}, ended }) {
    Object.assign(this, { covering, ended, workflow: found.workflow, address: mine(`/conversations/${found.id}`) });
    this.unsent = [session.learner.id, "unsent", found.id];
    this.standing = el("div.standing");
    this.log = el("div.log", { role: "log", "aria-label": say.nav.tutor });
    this.trouble = el("div.trouble", { role: "alert" });
    this.offers = el("div.offers");
    this.input = el("textarea", {
      rows: 1, maxlength: 10_000, dir: "auto", enterkeyhint: "send", "aria-label": say.tutor.message,
      onkeydown: (event) => {
        if (event.key !== "Enter" || event.shiftKey || event.isComposing || this.isCode) return;
        event.preventDefault();
        this.form.requestSubmit();
      },
    });
    const submit = el("button.primary", { "aria-label": say.tutor.send }, icon("send"));
    this.form = el("form.composer", { onsubmit: (event) => (event.preventDefault(), this.say(this.input.value, true)) }, this.input, submit);
    const uncover = button(say.tutor.uncover, () => this.uncover());
    this.cover = el("div.cover", { hidden: true }, el("p", {}, say.tutor.covered), uncover);
    this.scroller = el("div.scroller", { tabindex: 0, role: "group", "aria-label": say.nav.tutor }, this.cover, this.log);
    this.node = el("div.conversation", {}, this.standing, this.scroller, this.trouble, this.offers, this.form, el("p.quiet.readers", {}, say.tutor.readers));

    this.leaving = new AbortController();
    const { signal } = this.leaving;
    news.addEventListener("reached", () => this.catchUp(), { signal });
    document.addEventListener("visibilitychange", () => document.hidden || this.catchUp(), { signal });
    this.show(found);
    kept.get(this.unsent).then((message) => message && this.send(message));
  }

  get last() {
    return this.turns.at(-1);
  }

  get isCode() {
    return this.last.question?.kind === "code";
  }

  leave() {
    this.leaving.abort();
    this.stream?.close();
    this.covering(false);
    hush();
  }

  /** Add the exchanges that are not shown yet. */
  show({ exchanges, running }) {
    const added = exchanges.slice(this.turns.length);
    for (const { message, turn } of added) this.add(message, turn, running && turn === added.at(-1).turn);
  }

  async catchUp() {
    if (this.sending) return;
    if (this.message) return this.send(this.message);
    await call("GET", this.address).then((found) => this.sending || this.show(found), () => {});
  }

  add(message, turn, running) {
    if (turn.number < this.turns.length) return;
    if (this.stream) this.settle(this.last, true);
    for (const old of this.log.querySelectorAll("button.option:enabled")) old.disabled = true;
    this.log.querySelector(".signals")?.remove();
    this.said = el("div.said", {}, unseen(`${say.nav.tutor}: `), leadView(turn));
    this.log.append(el("div.exchange", {}, message && sentView(message, this.last), this.said));
    this.turns.push(turn);
    put(this.standing, standingView(turn, this.workflow));
    this.remark = null;
    if (running) this.listen(turn);
    else this.settle(turn, true);
    this.scroll();
  }

  /** Follow a model's remark. If the stream breaks, the turn goes on without it. */
  listen({ number }) {
    const stream = (this.stream = new EventSource(`${this.address}/events?from=${number}`));
    const on = (name, act) => stream.addEventListener(name, ({ data }) => act(JSON.parse(data)));
    const finish = (turn) => this.stream === stream && turn.number === number && this.settle(turn);
    this.interrupt = () => call("POST", `${this.address}/interrupt`).then(({ turn }) => finish(turn), () => finish(this.last));
    this.writing = el("p.writing", {}, say.tutor.writing);
    this.said.append(this.writing);
    this.input.placeholder = say.tutor.message;
    put(this.offers, button(say.tutor.stop, this.interrupt));
    on("remark", (sentence) => {
      if (sentence.number !== number) return;
      if (!this.remark) this.writing.before((this.remark = remarkView()));
      this.remark.append(marked("span.sentence", sentence.html), " ");
    });
    on("turn", ({ message, turn, running }) => (turn.number > number ? this.sending || this.add(message, turn, running) : running || finish(turn)));
    on("settled", ({ turn }) => finish(turn));
    stream.onerror = () => finish(this.last);
  }

  settle(turn, silent = false) {
    this.stream?.close();
    this.stream = null;
    this.writing?.remove();
    this.turns[turn.number] = turn;
    // What was streamed stays, so that a screen reader does not say it twice.
    const whole = turn.html.remark && remarkView(marked("div", turn.html.remark));
    const letters = (node) => node?.textContent.replace(/\s/g, "");
    if (whole && letters(whole) !== letters(this.remark)) {
      this.remark?.remove();
      this.said.append(whole);
    }
    furnish(this.said, {}, [restView(turn, (index) => this.choose(index)), feedbackView(turn)]);
    const { question } = turn;
    const hadFocus = this.offers.contains(document.activeElement);
    put(this.offers, turn.done ? this.ended() : question?.replies.map((reply) => button(reply, () => this.say(reply))));
    if (hadFocus) this.scroller.focus({ preventScroll: true });
    this.form.hidden = turn.done;
    this.input.placeholder = question?.instruction || say.tutor.message;
    const prose = ["open", "explain"].includes(question?.kind);
    Object.assign(this.input, { spellcheck: prose, autocapitalize: prose ? "sentences" : "off" });
    this.setCover(isFromMemory(this.turns) && !this.peeked);
    if (!silent) this.scroll(), speak(turn.voice);
  }

  setCover(covered) {
    this.node.classList.toggle("covered", covered);
    this.cover.hidden = !covered;
    this.covering(covered);
  }

  uncover() {
    this.peeked = true;
    this.setCover(false);
    this.scroll();
  }

  /** A long turn is read from its start. */
  scroll() {
    const top = this.node.matches(".covered") ? 0 : this.log.lastChild.offsetTop - 8;
    this.scroller.scrollTop = top;
  }

  choose(index) {
    if (this.last.question.kind === "choice") return this.say(`#${index + 1}`);
    const before = this.input.value.toUpperCase().match(/\b[A-Z]\b/g) ?? [];
    const next = letter(index);
    this.input.value = (before.includes(next) ? before.filter((one) => one !== next) : [...before, next]).join(", ");
  }

  say(text, typed = false) {
    if (!text.trim() || this.sending) return;
    // The next question is not shown yet, so this can't be its answer. Show it, and keep the text.
    if (this.stream) return this.interrupt();
    if (typed) this.input.value = "";
    else this.scroller.focus({ preventScroll: true });
    // This may replace a message whose reply was lost. If that one did arrive, `after` refuses this.
    this.send({ text, key: newKey(), after: this.last.number }, typed);
  }

  async send(message, typed = false) {
    Object.assign(this, { message, sending: true });
    hush();
    put(this.trouble);
    this.node.ariaBusy = true;
    await kept.set(this.unsent, message);
    const reply = await flush(this.last.topic)
      .then(() => call("POST", `${this.address}/messages`, message))
      .catch((failure) => ({ failure }));
    const { failure } = reply;
    const mayPass = failure && !NEVER.includes(failure.status);
    if (!mayPass) await kept.remove(this.unsent);
    Object.assign(this, { message: mayPass ? message : null, sending: false });
    this.node.ariaBusy = false;
    if (this.leaving.signal.aborted) return;
    if (mayPass) {
      const why = failure.status ? failure.message : `${say.tutor.lost} ${say.host.tutor}`;
      put(this.trouble, sentView(message.text, this.last), el("p", {}, why), button(say.host.retry, () => this.catchUp()));
    } else if (failure) {
      if (typed) this.input.value ||= message.text;
      put(this.trouble, el("p", {}, failure.status === 409 ? say.tutor.moved : failure.message));
      await this.catchUp();
    } else {
      this.add(message.text, reply.turn, reply.running);
      if (!reply.running) speak(reply.turn.voice);
    }
  }
}
