// One exchange of a conversation, as elements.
const letter = (index) => String.fromCharCode(65 + index);

/** What the learner sent. An option goes as `#2`, which no option's own text can be taken for. */
const sentView = (message, asked, who = say.tutor.you) => {
  const index = /^#\d+$/.test(message) && asked?.question?.kind === "choice" ? message.slice(1) - 1 : -1;
  const option = asked?.html.options[index];
  const words = option ? [el("b", {}, letter(index)), " ", marked("span", option)] : message;
  return el("div.sent", {}, unseen(`${who}: `), el("p", { dir: "auto" }, words));
};

const remarkView = (...children) => el("div.remark", {}, el("p.tag", {}, say.tutor.remark), children);

/** The part of a turn that is there at once. */
const leadView = ({ html, verdict }) =>
  html.lead && furnish(marked("div.lead", html.lead), { "data-verdict": verdict }, []);

/** The part that follows the remark. `choose` is given an option's index. */
const restView = ({ html, notice, question, finding }, choose) => {
  const option = (one, index) =>
    button([el("b", {}, letter(index)), marked("span", one)], () => choose(index), { class: "option" });
  const elsewhere = finding && finding.topic !== here.topic;
  return [
    notice && el("p.notice", {}, notice),
    html.body && marked("div.body", html.body),
    elsewhere && el("p", {}, el("a", { href: lessonAddress(finding.topic) }, say.progress.open)),
    question && el("div.asked", {}, marked("div", html.prompt), html.options.map(option)),
  ];
};

/** Whether the last turn waits for the reconstruction, which is its phase's first question. */
const isFromMemory = (turns) => {
  const first = turns.find((turn) => turn.phase === "reconstruction");
  const { phase, question } = turns.at(-1);
  return phase === "reconstruction" && question?.kind !== "pick" && question?.prompt === first.question?.prompt;
};

const standingView = ({ phase, mastery, mastered }, workflow) => [
  el("span.phase", {}, say.phase[phase]),
  workflow !== "review" && [
    el("span.mastery", {}, `${mastered ? say.tutor.mastered : say.tutor.mastery} ${percent(mastery)}`),
    meter(mastery, mastered),
  ],
];
