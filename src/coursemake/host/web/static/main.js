// Starts the app on a page.
const keepOffline = async () => {
  await navigator.serviceWorker.register("/app/worker.js", { scope: "/" });
  (await navigator.serviceWorker.ready).active.postMessage("refresh");
};

const showView = async () => {
  const place = document.getElementById("view");
  if (here.view === "teacher") return load(place, teacherView);
  if (here.view === "coach") return load(place, coachView);
  if (here.view === "cascades") {
    const id = new URLSearchParams(location.search).get("id");
    return load(place, () => (id ? cascadeView(id) : cascadesView()));
  }
  if (!session?.learner) return put(place, empty(session ? say.host.no_learner : reachable ? say.host.signed_out : say.host.needed));
  await sync();
  return load(place, () => ({ review: reviewView, progress: progressView })[here.view](place));
};

const wake = () => {
  sync();
  // Browsers have service workers only on HTTPS and on the loopback address.
  if (session && navigator.serviceWorker) keepOffline().catch(() => {});
};

const start = async () => {
  // An answer that is given before the host has said who is signed in waits for that.
  const early = [];
  const hold = (event) => (event.preventDefault(), early.push(event));
  document.addEventListener("answering", hold);
  await identify();
  document.removeEventListener("answering", hold);

  addBar();
  if (here.view === "lesson") addTutor();
  if (here.view === "lesson" && session?.learner) {
    document.querySelectorAll("#quiz").forEach(hostQuiz);
    document.querySelectorAll(".coding").forEach(hostCoding);
    document.querySelectorAll("#cards").forEach(hostCards);
  }
  for (const form of new Set(early.map(({ target }) => target))) form.requestSubmit();
  if (document.getElementById("view")) showView();

  // A tab must not go on as one learner when another has signed in.
  news.addEventListener("changed", () => location.reload());
  news.addEventListener("lost", () => syncLater());
  news.addEventListener("reached", wake);
  addEventListener("online", sync);
  addEventListener("offline", () => reached(false));
  document.addEventListener("visibilitychange", () => document.hidden || wake());
  wake();
};
start();
