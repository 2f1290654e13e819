// A coding exercise is marked by the host only if it was started with --grade-code.
const LONGEST_CODE = 100_000;
const TESTS_PATIENCE = 120_000;

const hostCoding = (exercise) => {
  const note = exercise.querySelector(".unmarked");
  note.textContent = session.grade_code ? say.code.where : say.code.nothing;
  if (!session.grade_code) return;
  const { id } = exercise.dataset;
  whenOpened(exercise, ".help", () => recordHelp(id));

  const code = el("textarea.printed", { rows: 8, required: true, dir: "ltr", spellcheck: "false", autocapitalize: "off", wrap: "off" });
  const result = el("div.result", { role: "status" });
  const refuse = () => put(result, el("p.unread", {}, fill(say.code.large, LONGEST_CODE.toLocaleString(locale))));
  const read = async () => {
    const [chosen] = file.files;
    if (chosen?.size > 4 * LONGEST_CODE) refuse();
    else if (chosen) code.value = await chosen.text();
    file.value = "";
  };
  const file = el("input", { type: "file", accept: ".py,text/*", hidden: true, onchange: read });

  const run = async (event) => {
    event.preventDefault();
    if (form.ariaBusy) return;
    if (code.value.length > LONGEST_CODE) return refuse();
    form.ariaBusy = true;
    put(result, quiet(say.code.running));
    try {
      const reply = await answer(id, 0, code.value, TESTS_PATIENCE);
      const verdict = { correct: "right", incorrect: "wrong" }[reply?.verdict];
      if (verdict === "wrong") await noteHelp(id);
      form.dataset.result = verdict ?? "";
      put(
        result,
        verdict && el("p.verdict", {}, say[verdict]),
        reply?.verdict !== "invalid" && el("p.recorded", {}, standingNote(reply)),
        reply?.reason && el("pre.report", { dir: "auto" }, reply.reason),
      );
    } catch (failure) {
      put(result, el("p.unread", {}, failure.message));
    }
    form.ariaBusy = null;
  };
  const actions = el("p.actions", {}, el("button.primary", {}, say.code.run), button(say.code.file, () => file.click()), file);
  const form = el("form.attempt", { onsubmit: run }, el("label", {}, say.code.label, code), actions, result);
  note.before(form);
};
