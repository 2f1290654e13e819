/** Added to each page by `coursemake watch`: reloads it when it changes, and shows what failed. */
(() => {
  const { version, topic } = document.currentScript.dataset;
  const place = `coursemake-scroll:${location.pathname}`;

  function made(tag, style, ...children) {
    const element = document.createElement(tag);
    element.style.cssText = style;
    element.append(...children);
    return element;
  }

  function link(text, file) {
    const href = `/teacher/${topic}/${file}`;
    return Object.assign(made("a", "color: inherit; margin: 0 0.4em", text), { href });
  }

  const heading = made("summary", "font-weight: 700; cursor: pointer");
  const messages = made("div", "max-height: 40vh; overflow: auto");
  const panel = made("details", "padding: 0.7em 1em; background: #7a1414", heading, messages);
  const links = made("nav", "position: absolute; right: 0; bottom: 100%; padding: 0.3em; background: #333");
  const corner = made("aside", "position: fixed; inset: auto 0 0; z-index: 99; color: #fff; font: 14px/1.5 system-ui", panel);
  Object.assign(panel, { id: "watch-failures", hidden: true });
  Object.assign(corner, { lang: "en", dir: "ltr" });
  messages.setAttribute("role", "alert");
  links.append(link("Plan", "plan.md"), link("Checklist", "checklist.html"));
  if (topic) corner.append(links);
  document.body.append(corner);
  addEventListener("beforeprint", () => corner.remove());
  addEventListener("afterprint", () => document.body.append(corner));

  /** A panel that was folded stays so, until it has something else to say. */
  function show(title, texts) {
    const style = "margin: 0.7em 0 0; white-space: pre-wrap; overflow-wrap: anywhere; font-family: monospace";
    heading.textContent = title;
    messages.replaceChildren(...texts.map((text) => made("div", style, text)));
    panel.hidden = !texts.length;
    panel.open = sessionStorage.getItem("coursemake-folded") !== messages.textContent;
  }
  heading.addEventListener("click", () => {
    sessionStorage.setItem("coursemake-folded", panel.open ? messages.textContent : "");
  });

  // A failed topic's page is short, so the place on the whole one is kept until the reader moves.
  const kept = sessionStorage.getItem(place);
  let wanted = Number(kept ?? scrollY);
  let reached = scrollY;
  if (kept) {
    sessionStorage.removeItem(place);
    // The page goes on changing its height after it has loaded, as the player tells its own.
    const settling = new ResizeObserver(() => {
      scrollTo(scrollX, wanted);
      reached = scrollY;
    });
    const settled = () => settling.disconnect();
    settling.observe(document.body);
    for (const input of ["wheel", "keydown", "pointerdown"]) addEventListener(input, settled);
    addEventListener("load", () => setTimeout(settled, 2000));
  }

  let stream;
  function reload() {
    stream.close();
    if (Math.abs(scrollY - reached) > 1) wanted = scrollY;
    sessionStorage.setItem(place, wanted);
    location.reload();
  }

  /** A browser allows a server six connections, so a hidden tab holds none. */
  function listen() {
    stream?.close();
    if (document.hidden) return;
    stream = new EventSource(`/watch-events?page=${location.pathname.replace(/[&+]/g, encodeURIComponent)}`);
    stream.onerror = () => show("Not watching", ["`coursemake watch` has ended, so this page may be out of date."]);
    stream.onmessage = ({ data }) => {
      const state = JSON.parse(data);
      if (state.version && state.version !== version) return reload();
      const more = state.count > state.failures.length ? `, of ${state.count} failures` : "";
      show(more ? `The first ${state.failures.length}${more}` : "The build failed", state.failures);
    };
  }
  document.addEventListener("visibilitychange", listen);
  listen();
})();
