// Search. The index is a script of its own, loaded when the dialog first opens.
{
  const MOST_RESULTS = 30;
  const dialog = document.getElementById("search");
  const opener = document.getElementById("find");
  const input = dialog.querySelector("input");
  const status = dialog.querySelector("[role=status]");
  const list = dialog.querySelector("ol");
  let script, lessons;

  /** Lower case with no accents. Each character keeps its place, so a match can be marked. */
  const fold = (text) =>
    text
      .replace(/[\u00c0-\u052f\u1e00-\u1fff]/g, (letter) => letter.normalize("NFD")[0])
      .toLowerCase()
      .replace(/ς/g, "σ")
      .replace(/’/g, "'");

  const prepare = ([id, title, terms, passages]) => ({
    id,
    title,
    name: fold(title),
    terms: terms.map(fold),
    passages: passages.map(([anchor, heading, text]) => {
      return { anchor, heading, text, head: fold(heading), body: fold(text) };
    }),
  });

  /** A lesson's score and best passage, if it has every word. */
  const match = (lesson, words) => {
    const has = (word) =>
      lesson.name.includes(word) ||
      lesson.terms.some((term) => term.includes(word)) ||
      lesson.passages.some(({ head, body }) => head.includes(word) || body.includes(word));
    if (!words.every(has)) return [];
    const phrase = words.join(" ");
    const share = (text) =>
      (words.filter((word) => text.includes(word)).length / words.length + text.includes(phrase)) / 2;
    let passage = { anchor: "", heading: "", text: "", body: "" };
    let best = -1;
    for (const candidate of lesson.passages) {
      const often = candidate.body.split(phrase, 11).length / 11;
      const weight = 4 * share(candidate.head) + 3 * share(candidate.body) + often;
      if (weight > best) [best, passage] = [weight, candidate];
    }
    const named = share(lesson.name);
    const defined = lesson.terms.includes(phrase) ? 6 : 2 * share(lesson.terms.join("\n"));
    return [{ lesson, passage, top: named === 1, score: best + 12 * named + defined }];
  };

  const marked = (tag, text, words) => {
    const element = document.createElement(tag);
    const folded = fold(text);
    let done = 0;
    for (let at = 0; at < text.length; at++) {
      const word = at >= done && words.find((word) => folded.startsWith(word, at));
      if (!word) continue;
      const mark = document.createElement("mark");
      mark.textContent = text.slice(at, at + word.length);
      element.append(text.slice(done, at), mark);
      done = at + word.length;
    }
    element.append(text.slice(done));
    return element;
  };

  const snippet = ({ text, body }, words) => {
    const places = [words.join(" "), ...words].map((word) => body.indexOf(word));
    const at = places.find((place) => place >= 0) ?? 0;
    const space = text.indexOf(" ", at - 50);
    const start = at < 50 ? 0 : space >= 0 && space < at ? space + 1 : at - 25;
    const end = start + 170;
    return (start ? "…" : "") + text.slice(start, end) + (end < text.length ? "…" : "");
  };

  const result = ({ lesson, passage, top }, words) => {
    const link = document.createElement("a");
    const anchor = top || !passage.anchor ? "" : `#${passage.anchor}`;
    const heading = anchor && passage.heading ? ` › ${passage.heading}` : "";
    link.href = `${dialog.dataset.root}lessons/${encodeURIComponent(lesson.id)}.html${anchor}`;
    link.append(marked("b", lesson.title + heading, words));
    link.append(marked("span", snippet(passage, words), words));
    const item = document.createElement("li");
    item.append(link);
    return item;
  };

  const search = () => {
    if (!lessons) return;
    const words = fold(input.value.normalize()).split(/\s+/).filter(Boolean);
    const found = words.length ? lessons.flatMap((lesson) => match(lesson, words)) : [];
    found.sort((a, b) => b.score - a.score);
    list.replaceChildren(...found.slice(0, MOST_RESULTS).map((hit) => result(hit, words)));
    const phrase = found.length ? status.dataset.found : status.dataset.none;
    status.textContent = words.length ? fill(phrase, found.length) : "";
  };

  const open = () => {
    dialog.showModal();
    input.select();
    if (script) return;
    script = document.createElement("script");
    script.src = `${dialog.dataset.root}search-index.js`;
    script.onload = () => {
      lessons = window.searchIndex.map(prepare);
      search();
    };
    script.onerror = () => {
      status.textContent = status.dataset.failed;
      script = null;
    };
    document.head.append(script);
  };

  opener.hidden = false;
  opener.addEventListener("click", open);
  input.addEventListener("input", search);
  document.addEventListener("keydown", (event) => {
    const typing = event.target.matches("input[type=text], textarea");
    if (event.key !== "/" || typing || dialog.open) return;
    event.preventDefault();
    open();
  });
  dialog.addEventListener("click", ({ target }) => {
    if (target === dialog || target.closest("a, button")) dialog.close();
  });
  dialog.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    const stops = [input, ...list.querySelectorAll("a")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) stops[stops.indexOf(event.target) + step]?.focus();
    else if (event.key === "Enter" && event.target === input) stops[1]?.click();
    else if (event.key === "Escape") dialog.close();
    else return;
    event.preventDefault();
  });
}
