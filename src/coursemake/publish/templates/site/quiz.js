// The quiz grades itself. Only the first answer to a question counts.
for (const quiz of document.querySelectorAll("#quiz")) {
  const slots = [...quiz.querySelectorAll(".questions > li")];
  const score = quiz.querySelector(".score");
  const reasons = JSON.parse(quiz.dataset.reasons);
  const forms = () => slots.map((slot) => slot.querySelector("form"));

  /** Each question's variants, untouched, and the place of the one that is shown. */
  const variants = new Map(
    slots.map((slot) => {
      const others = [...slot.querySelectorAll("template")].map((one) => one.content);
      const all = [slot, ...others].map((one) => one.querySelector("form").cloneNode(true));
      return [slot, { all, place: 0 }];
    }),
  );

  /** What tells this learner from others. Where nothing can be stored, it is new on each visit. */
  const learner = () => {
    const fresh = String(Math.random());
    try {
      return document.documentElement.dataset.learner || (localStorage.coursemake ??= fresh);
    } catch {
      return fresh;
    }
  };
  const hash = (text) =>
    [...text].reduce((sum, one) => Math.imul(sum ^ one.codePointAt(0), 16777619), 2166136261) >>> 8;

  const showScore = () => {
    const count = (result) => forms().filter((form) => form.dataset.result === result).length;
    const isGraded = (form) => form.dataset.grading || "hosted" in form.dataset;
    const left = forms().filter((form) => isGraded(form) && !form.dataset.result).length;
    const answered = count("right") + count("wrong") + count("shown");
    const status = score.querySelector("[role=status]");
    score.hidden = !answered;
    status.textContent = fill(status.dataset.score, count("right"), answered, left);
  };

  /** Ask a question afresh, some variants further on. */
  const ask = (slot, further) => {
    const state = variants.get(slot);
    state.place = (state.place + further) % state.all.length;
    const form = state.all[state.place].cloneNode(true);
    slot.querySelector("form").replaceWith(form);
    const printed = quiz.querySelector(".answers ol").children[slots.indexOf(slot)];
    printed.replaceChildren(form.querySelector(".key > :last-child").cloneNode(true));
    watchWidths(form);
    form.dataset.variant = state.place;
    form.dispatchEvent(new CustomEvent("asked", { bubbles: true }));
    return form;
  };
  const focus = (form) => form.querySelector("[name=answer], [name=down]").focus();

  const response = (form) =>
    form.dataset.kind === "order"
      ? [...form.querySelectorAll(".steps > li > b")].map((one) => one.textContent).join(", ")
      : form.elements.answer.value;

  /** Say what led to a wrong answer. What the author foresaw is on the page, with its maths. */
  const explain = (form, { reason, misconception }) => {
    const data = JSON.parse(form.dataset.grading ?? '{"foreseen": []}');
    const chosen = form.dataset.kind === "choice" && response(form).slice(1);
    const same = ([feedback, belief]) => feedback === reason && belief === misconception;
    const place = chosen || data.foreseen.findIndex(same) + 1;
    const foreseen = form.querySelector(`.foreseen[data-for="${place}"]`);
    if (foreseen) foreseen.hidden = false;
    else form.querySelector(".reason").textContent = reason;
  };

  const settle = (form, result) => {
    form.dataset.result = result;
    form.querySelector("fieldset").disabled = true;
    form.querySelector(".unread").textContent = "";
    form.querySelector(".verdict").textContent = quiz.dataset[result] ?? "";
    Object.assign(form.querySelector(".feedback"), { open: true }).focus();
    showScore();
    // To take the answer is not called a mistake, but it scores as one.
    const detail = { topic: quiz.dataset.topic, item: form.dataset.id, result: result === "shown" ? "wrong" : result };
    document.dispatchEvent(new CustomEvent("answered", { detail }));
  };

  const conclude = (form, graded) => {
    if (graded.verdict === "invalid") {
      form.querySelector(".unread").textContent = graded.reason;
      return focus(form);
    }
    if (graded.verdict !== "correct") explain(form, graded);
    settle(form, { correct: "right", incorrect: "wrong" }[graded.verdict] ?? "compared");
  };

  // A host may cancel `answering`, grade the response itself, and then call `conclude`.
  quiz.addEventListener("submit", (event) => {
    event.preventDefault();
    const form = event.target;
    const { grading } = form.dataset;
    if (event.submitter?.name === "reveal") return settle(form, grading ? "shown" : "compared");
    const own = grading
      ? grade(JSON.parse(grading), response(form), reasons)
      : { verdict: "unsure", reason: "" };
    const detail = { response: response(form), own, conclude: (graded) => conclude(form, graded) };
    const offer = new CustomEvent("answering", { bubbles: true, cancelable: true, detail });
    if (form.dispatchEvent(offer)) conclude(form, own);
  });

  const move = (button, step) => {
    const row = button.closest("li");
    // The neighbour moves, so that the button keeps the focus.
    if (step < 0 && row.previousElementSibling) row.after(row.previousElementSibling);
    if (step > 0 && row.nextElementSibling) row.before(row.nextElementSibling);
  };
  const actions = {
    up: (button) => move(button, -1),
    down: (button) => move(button, 1),
    hint: (button) => {
      const [next, ...left] = button.form.querySelectorAll(".rung:not([open])");
      Object.assign(next, { open: true }).focus();
      button.hidden = !left.length;
    },
    vary: (button) => {
      focus(ask(button.closest(".questions > li"), 1));
      showScore();
    },
  };
  quiz.addEventListener("click", ({ target }) => {
    const button = target.closest("button[type=button]");
    if (button?.form) actions[button.name](button);
  });

  score.querySelector("button").addEventListener("click", () => {
    for (const slot of slots) ask(slot, 1);
    showScore();
    focus(forms()[0]);
  });

  for (const [slot, { all }] of variants) {
    if (all.length > 1) ask(slot, hash(`${learner()} ${quiz.dataset.topic} ${all[0].dataset.id}`));
  }
}
