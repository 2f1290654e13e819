// The page's quiz, graded and recorded by the host. With no host, the page's own verdict stands.
const REST = 8 * 3600 * 1000;

/** Help is remembered across reloads, for as long as the host takes a question to be fresh in mind. */
const helpKey = (item, variant) => [session.learner.id, "helped", here.topic, item, variant];
const noteHelp = (item, variant = 0) => session && kept.set(helpKey(item, variant), Date.now());
/** Help that no recorded answer tells of goes to the record itself, for the tutor and other devices. */
const recordHelp = (item, variant = 0) => {
  if (!session) return;
  noteHelp(item, variant);
  // It is refused only if the question is gone.
  record("helps", { item, variant }).catch(() => {});
};

/** Call `act` for each fold that opens, or that did before the host had said who is signed in. */
const whenOpened = (within, folds, act) => {
  within.querySelectorAll(`${folds}[open]`).forEach(act);
  within.addEventListener("toggle", ({ target }) => target.matches(`${folds}[open]`) && act(target), true);
};

const answer = async (item, variant, response, patience) => {
  const aided = Date.now() - ((await kept.get(helpKey(item, variant))) ?? 0) < REST;
  return record("answers", { item, variant, response, aided }, { shown: here.questions[item]?.[variant], patience });
};

const standingNote = (reply) =>
  reply ? `${reply.mastered ? say.tutor.mastered : say.tutor.mastery} ${percent(reply.mastery)}` : say.host.queued;

/** The host's reason and the belief behind a miss, with their maths. Until then they are text. */
const showReason = async (form, { verdict, reason, misconception }) => {
  const phrase = await phrased([reason, misconception]).catch(() => (text) => text);
  const place = form.querySelector(verdict === "invalid" ? ".unread" : ".reason");
  if (place.textContent) put(place, phrase(reason));
  if (misconception && !form.dataset.grading) place.before(el("p.reason", {}, `${say.belief} `, el("q", {}, phrase(misconception))));
};

const hostQuiz = (quiz) => {
  const named = ({ dataset }) => [dataset.id, Number(dataset.variant ?? 0)];

  /** What the page could only compare, the host can grade. */
  const adopt = (form) => {
    if (form.dataset.grading) return;
    form.dataset.hosted = "";
    form.elements.answer.required = true;
    form.querySelector(".primary").textContent = say.check;
    if (form.dataset.kind === "algebra") form.querySelector(".key .tag").textContent = say.answer;
    form.querySelector(".actions").append(el("button", { name: "reveal", formnovalidate: true }, say.reveal));
  };
  quiz.querySelectorAll("form").forEach(adopt);
  quiz.addEventListener("asked", ({ target }) => adopt(target));

  // A hint, and the answer that follows any verdict, are each a fold that opens.
  const told = new WeakSet();
  whenOpened(quiz, "details", (fold) => {
    const form = fold.closest("form");
    (told.has(form) ? noteHelp : recordHelp)(...named(form));
  });

  quiz.addEventListener("answering", async (event) => {
    const { target: form, detail } = event;
    if (detail.own.verdict === "invalid") return;
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = true;
    try {
      const reply = await answer(...named(form), detail.response, form.dataset.grading ? undefined : PATIENCE);
      // One that waits may yet turn out to be no attempt, unless the page has graded it.
      if (reply ? reply.verdict !== "invalid" : form.dataset.grading) told.add(form);
      if (reply?.verdict !== "invalid") form.querySelector(".verdict").after(el("p.recorded", {}, standingNote(reply)));
      // The page's own verdict on these kinds is the host's, and its reason is ready to show.
      const same = !reply || (form.dataset.grading && reply.verdict === detail.own.verdict);
      detail.conclude(same ? detail.own : reply);
      if (!same) showReason(form, reply);
    } catch (failure) {
      detail.conclude({ verdict: "invalid", reason: failure.message });
    } finally {
      form.ariaBusy = null;
    }
  });
};
