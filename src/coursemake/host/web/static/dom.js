// What the host told this page, and small builders. `fill` and `watchWidths` are the site's.
const here = JSON.parse(document.getElementById("app-data").textContent);
const { say } = here;
const locale = (() => {
  try {
    return Intl.getCanonicalLocales(document.documentElement.lang)[0];
  } catch {
    return "en";
  }
})();

/** Set attributes and `on…` listeners, and add children. A string is always text. */
const furnish = (node, attributes, children) => {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value === true) node.setAttribute(name, "");
    else if (value !== false && value != null) node.setAttribute(name, value);
  }
  node.append(...children.flat(Infinity).filter(Boolean));
  return node;
};
/** An element from a name such as `p.note.quiet`. */
const el = (name, attributes = {}, ...children) => {
  const [tag, ...classes] = name.split(".");
  return furnish(document.createElement(tag), { class: classes.join(" ") || null, ...attributes }, children);
};
const svg = (tag, attributes = {}, ...children) =>
  furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const put = (node, ...children) => {
  node.replaceChildren();
  return furnish(node, {}, children);
};
const button = (label, onclick, attributes = {}) => el("button", { type: "button", onclick, ...attributes }, label);
const unseen = (words) => el("span.unseen", {}, words);

/** Only for HTML that the host made with the site's own markup, in which text is escaped. */
const marked = (name, html) => {
  const node = Object.assign(el(name), { innerHTML: html });
  watchWidths(node);
  return node;
};

const ICONS = {
  lessons: "M0-4.5C-2-6-4.5-6-7-5.5v10.5C-4.5 4.5-2 4.5 0 6C2 4.5 4.5 4.5 7 5v-10.5C4.5-6 2-6 0-4.5V6",
  review: "M6 1a6 6 0 1 1-1.2-4.8M5.5-7v3.7h-3.7",
  progress: "M-5 6V1M0 6V-2M5 6V-6",
  teacher: "M0-3a2.5 2.5 0 1 1-5 0a2.5 2.5 0 1 1 5 0M-7 6a4.5 4 0 0 1 9 0M3-5.5a2.5 2.5 0 0 1 0 5M4.5 2.3q2.5 1 2.5 3.7",
  tutor: "M-5-6h10a2 2 0 0 1 2 2v5a2 2 0 0 1-2 2h-5l-4 3.5V3h-1a2 2 0 0 1-2-2v-5a2 2 0 0 1 2-2",
  coach: "M7 0A7 7 0 1 1-7 0A7 7 0 1 1 7 0M3-3L1.2 1.2L-3 3L-1.2-1.2z",
  edit: "M-6 6l1-4l8-8l3 3l-8 8zM1.5-4.5l3 3",
  done: "M-6 0l4 4l8-8",
  others: "M-7-5h14M-7 0h14M-7 5h14",
  close: "M-5-5l10 10M5-5l-10 10",
  speak: "M-7-2h3l4-4V6l-4-4h-3zM3-2.5q1.7 2.5 0 5M5.5-5q3.2 5 0 10",
  send: "M0 6V-6M-5-1l5-5l5 5",
  up: "M-7-1h3v7h-3zM-4-1l3-6q2.5 0 2 2.5L.5-2H5q2 .3 1.5 2.3L5.3 4.7Q5 6 3.5 6H-4",
  down: "M-7 1h3v-7h-3zM-4 1l3 6q2.5 0 2-2.5L.5 2H5q2-.3 1.5-2.3L5.3-4.7Q5-6 3.5-6H-4",
  confused: "M-3.5-3a3.5 3.5 0 1 1 5 3Q0 .8 0 2.5M0 6v.1",
};
const icon = (name) =>
  svg("svg", { class: "icon", viewBox: "-8 -8 16 16", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));
const iconButton = (name, label, onclick, attributes = {}) =>
  button(icon(name), onclick, { class: "plain", "aria-label": label, title: label, ...attributes });

const percent = (share) => share.toLocaleString(locale, { style: "percent" });
const moment = (at) => new Date(at).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });
const lessonAddress = (topic) => `/lessons/${encodeURIComponent(topic)}.html`;
/** `randomUUID` is missing on a class's plain HTTP. */
const newKey = () => [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join("-");

const section = (title, ...children) => el("section", {}, el("h2", {}, title), children);
const empty = (...children) => el("p.empty", {}, children);
const quiet = (...children) => el("p.quiet", {}, children);
