// Charts as inline SVG. Places are percentages, so a chart fits any width and its text keeps its size.
const across = (share) => `${(100 * share).toFixed(2)}%`;

/** A bar whose figure stands beside it as text. */
const meter = (share, full = false) =>
  svg("svg", { class: full ? "meter full" : "meter", "aria-hidden": "true" }, svg("rect", { width: across(share), height: "100%", rx: 4 }));

/** A line of a list: a name, its mastery as a figure and as a bar, and a note. With no evidence, `share` is null. */
const measured = (name, share, full, note) => {
  const figure = share === null ? el("span.badge", {}, say.progress.unmeasured) : [el("span.figure", {}, percent(share)), meter(share, full)];
  return el("span.measured", {}, el("span.name", {}, name), figure, note && el("span.quiet", {}, note));
};

const tiles = (...pairs) =>
  el("dl.tiles", {}, pairs.map(([name, count]) => el("div", {}, el("dt", {}, name), el("dd", {}, count.toLocaleString(locale)))));

/** A drawing, with a sentence for its name and its figures in a table. */
const chart = (sentence, heads, rows, ...marks) => {
  const row = (cell) => (values) => el("tr", {}, values.map((value) => el(cell, {}, String(value))));
  const table = el("table", {}, el("thead", {}, row("th")(heads)), el("tbody", {}, rows.map(row("td"))));
  return el(
    "div.chart",
    {},
    svg("svg", { role: "img", "aria-label": sentence, height: 160 }, marks),
    el("details", {}, el("summary", {}, say.progress.table), table),
  );
};
const caption = (x, y, words, anchor = "middle") => svg("text", { x, y, "text-anchor": anchor }, words);
const shortDay = (at, timeZone) => new Date(at).toLocaleDateString(locale, { day: "numeric", month: "short", timeZone });

/** Mastery after each answer. Answers are evenly spaced, since a sitting's are minutes apart. */
const historyChart = (points) => {
  const x = (index) => across(0.15 + (0.82 * index) / Math.max(1, points.length - 1));
  const y = (share) => 130 - 120 * share;
  const [first, last] = [points[0], points.at(-1)];
  return chart(
    `${say.progress.history}. ${fill(say.progress.trend, percent(first.mastery), percent(last.mastery))}`,
    [say.progress.when, say.tutor.mastery],
    points.map(({ at, mastery }) => [moment(at), percent(mastery)]),
    [0, 0.5, 1].map((share) => [
      svg("line", { class: "rule", x1: "15%", x2: "97%", y1: y(share), y2: y(share) }),
      caption("12.5%", y(share) + 4, percent(share), "end"),
    ]),
    points.slice(1).map(({ mastery }, at) => svg("line", { x1: x(at), y1: y(points[at].mastery), x2: x(at + 1), y2: y(mastery) })),
    points.length <= 40 && points.map(({ mastery }, at) => svg("circle", { cx: x(at), cy: y(mastery), r: 3.5 })),
    caption("15%", 152, shortDay(first.at), "start"),
    points.length > 1 && caption("97%", 152, shortDay(last.at), "end"),
  );
};

const forecastChart = (days) => {
  const most = Math.max(1, ...days.map(({ count }) => count));
  const x = (at) => across(at / days.length);
  const column = ({ day, count }, at) => {
    const height = (110 * count) / most;
    return [
      svg("rect", { x: x(at + 0.15), width: x(0.7), y: 130 - height, height, rx: 3 }),
      count && caption(x(at + 0.5), 124 - height, String(count)),
      at % 4 === 0 && caption(x(at + 0.15), 152, shortDay(day, "UTC"), "start"),
    ];
  };
  return chart(
    fill(say.progress.total, days.reduce((sum, { count }) => sum + count, 0)),
    [say.progress.when, say.progress.forecast],
    days.map(({ day, count }) => [shortDay(day, "UTC"), count]),
    svg("line", { class: "rule", x1: 0, x2: "100%", y1: 130, y2: 130 }),
    days.map(column),
  );
};
