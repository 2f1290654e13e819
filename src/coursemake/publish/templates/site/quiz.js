// The quiz grades itself. Only the first answer to a question counts.
for (const quiz of document.querySelectorAll("#quiz")) {
  const forms = [...quiz.querySelectorAll("form")];
  const score = quiz.querySelector(".score");
  const article = new RegExp(`^(?:${quiz.dataset.articles})`);

  /** An answer without what doesn't count. In code, case and the space between words do. */
  const plain = (answer, isCode) => {
    const even = answer
      .normalize("NFKC")
      .replace(/[‘’′]/g, "'")
      .replace(/[“”]/g, '"')
      .replace(/[‐–—−]/g, "-")
      .replace(/\s+/g, " ")
      .replace(/^[ `]+|[ `]+$/g, "");
    if (isCode) return even.replace(/ (?![\p{L}\p{N}_])|([^\p{L}\p{N}_ ]) /gu, "$1");
    return even
      .toLowerCase()
      .replace(article, "")
      .replace(/(.)[.。]$/, "$1")
      .replace(/(\p{L})-(?=\p{L})/gu, "$1")
      .replace(/[ `]/g, "");
  };

  const isRight = (form) => {
    if (form.dataset.kind === "choice") return form.querySelector("[data-key]").checked;
    const typed = form.elements.answer.value;
    return JSON.parse(form.dataset.fillings).some(
      ([filling, isCode]) => plain(typed, isCode) === plain(filling, isCode),
    );
  };

  const showScore = () => {
    const count = (result) => forms.filter((form) => form.dataset.result === result).length;
    const graded = forms.filter((form) => form.dataset.kind !== "explain").length;
    const answered = count("right") + count("wrong");
    const status = score.querySelector("[role=status]");
    score.hidden = !answered;
    status.textContent = fill(status.dataset.score, count("right"), answered, graded - answered);
  };

  /** Close a question with its result, or open it again with none. */
  const settle = (form, result) => {
    form.dataset.result = result;
    form.querySelector("fieldset").disabled = Boolean(result);
    form.querySelector(".feedback").open = Boolean(result);
    form.querySelector(".verdict").textContent = quiz.dataset[result] ?? "";
    showScore();
  };

  quiz.addEventListener("submit", (event) => {
    event.preventDefault();
    const form = event.target;
    if (form.dataset.kind === "explain") settle(form, "compared");
    else settle(form, event.submitter?.name !== "reveal" && isRight(form) ? "right" : "wrong");
    form.querySelector(".feedback").focus();
  });

  score.querySelector("button").addEventListener("click", () => {
    for (const form of forms) {
      form.reset();
      settle(form, "");
    }
    forms[0].querySelector("[name=answer]").focus();
  });
}
