// Flashcards, one at a time.
for (const section of document.querySelectorAll("#cards")) {
  const deck = section.querySelector(".deck");
  const cards = [...deck.children];
  const button = (name) => section.querySelector(`button[name=${name}]`);
  let place = 0;
  let turned = false;

  const show = () => {
    cards.forEach((card, index) => card.classList.toggle("current", index === place));
    deck.classList.toggle("turned", turned);
    button("turn").setAttribute("aria-expanded", turned);
    section.querySelector("output").value = `${place + 1} / ${cards.length}`;
    section.dispatchEvent(new CustomEvent("shown"));
  };
  const turn = () => {
    turned = !turned;
    show();
  };
  const move = (step) => {
    place = (place + step + cards.length) % cards.length;
    turned = false;
    show();
  };

  deck.tabIndex = 0;
  deck.addEventListener("click", () => getSelection().isCollapsed && turn());
  button("turn").addEventListener("click", turn);
  button("previous").addEventListener("click", () => move(-1));
  button("next").addEventListener("click", () => move(1));
  section.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (!event.target.matches(".deck, button")) return;
    const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (step) {
      move(document.dir === "rtl" ? -step : step);
      deck.focus();
    } else if (event.target === deck && [" ", "Enter"].includes(event.key)) turn();
    else return;
    event.preventDefault();
  });
  show();
}
