// A turned card is rated, which schedules it and brings the next.
const RATINGS = ["again", "hard", "good", "easy"];

const hostCards = (cards) => {
  const deck = cards.querySelector(".deck");
  const status = el("p.unread", { role: "alert" });
  const rate = (rating) => {
    const card = deck.querySelector(".current").dataset.id;
    deck.focus({ preventScroll: true });
    cards.querySelector("[name=next]").click();
    attempt(status, () => record("ratings", { card, rating }));
  };
  const buttons = RATINGS.map((name, at) => button(say.rating[name], () => rate(name), { class: name, "aria-keyshortcuts": at + 1 }));
  const ratings = el("div.ratings", { role: "group", "aria-label": say.rating.ask }, quiet(say.rating.ask), buttons);
  const show = () => (ratings.hidden = !deck.matches(".turned"));
  deck.after(ratings, status);
  cards.addEventListener("shown", show);
  cards.addEventListener("keydown", ({ key, altKey, ctrlKey, metaKey }) => {
    if (!ratings.hidden && RATINGS[key - 1] && !(altKey || ctrlKey || metaKey)) rate(RATINGS[key - 1]);
  });
  show();
};
