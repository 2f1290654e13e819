// Answers, help and ratings are written down before they are sent, and struck out once the host has
// answered. The host counts a key once, so a second sending, from any tab, does no harm.
const MOST_WAIT = 60_000;
const NEVER = [400, 404, 409, 413, 422];
const inFlight = new Set();
const underWay = new Set();

const waiting = async () =>
  (await stored("outbox", "getAll")).filter((one) => one.learner === session?.learner?.id && !inFlight.has(one.body.key));

const send = async ({ learner, kind, body, shown }, patience) => {
  if (shown) {
    // After a rebuild, the same id may have other options, and the same response another meaning.
    const now = await call("GET", `/app/questions/${encodeURIComponent(body.topic)}`, undefined, patience);
    if (now[body.item]?.[body.variant] !== shown) throw new Failure(409, say.host.changed);
  }
  return call("POST", `/api/learners/${learner}/${kind}`, body, patience);
};

let syncing = false;
let timer;
let pause = 0;
const syncLater = (least = 0) => {
  pause = Math.min(MOST_WAIT, 2 * pause || 2000);
  clearTimeout(timer);
  timer = setTimeout(sync, Math.max(pause, least));
};

/** Send one that waited. Gives the failure if it has to wait on. */
const deliver = async (entry) => {
  let lost;
  try {
    lost = (await send(entry, entry.patience)).verdict === "invalid";
  } catch (failure) {
    if (!NEVER.includes(failure.status)) return failure;
    lost = true;
  }
  await stored("outbox", "delete", entry.place);
  if (lost && entry.kind !== "helps") await kept.set([entry.learner, "dropped", entry.body.key], true);
  announce("outbox");
};

const sync = async () => {
  if (syncing) return;
  syncing = true;
  let failure;
  try {
    if (!reachable) await call("GET", "/api/session", undefined, 4000);
    const held = new Set();
    for (const entry of await waiting()) {
      const failed = !held.has(entry.body.topic) && (await deliver(entry));
      if (!failed) continue;
      // A lesson that is being revised holds up its own answers alone.
      if (failed.status < 500) throw failed;
      held.add(entry.body.topic);
      failure = failed;
    }
  } catch (failed) {
    failure = failed;
  }
  syncing = false;
  if (failure) syncLater(failure.wait);
  else if ((await waiting()).length) syncLater();
  else pause = 0;
};

const post = async (kind, fields, { shown, patience } = {}) => {
  const body = { key: newKey(), topic: here.topic, at: new Date().toISOString(), ...fields };
  const entry = { learner: session.learner.id, kind, body, shown, patience };
  inFlight.add(body.key);
  const place = await stored("outbox", "add", entry);
  try {
    if (!reachable) throw new Failure(0);
    const reply = await send(entry, patience ?? 6000);
    await stored("outbox", "delete", place);
    return reply;
  } catch (failure) {
    if (NEVER.includes(failure.status)) {
      await stored("outbox", "delete", place);
      throw failure;
    }
    navigator.storage?.persist?.();
    syncLater(failure.wait);
    return null;
  } finally {
    inFlight.delete(body.key);
    announce("outbox");
  }
};

/** Whether the tutor's grading depends on an entry. A program's tests are too slow to wait for. */
const isTelling = ({ kind, patience }) => kind !== "ratings" && !(patience > PATIENCE);

/** Record an answer, help or a rating. Gives the host's reply, or null if it waits in the outbox. */
const record = (kind, fields, options = {}) => {
  const posted = post(kind, fields, options);
  if (isTelling({ kind, ...options })) underWay.add(posted);
  return posted.finally(() => underWay.delete(posted));
};

/** Send what any tab has shown the learner, so that the tutor knows of it when it grades on `topic`. */
const flush = async (topic) => {
  await Promise.allSettled(underWay);
  for (const entry of (await waiting()).filter(isTelling)) {
    const failure = await deliver(entry);
    if (failure && (failure.status < 500 || entry.body.topic === topic)) throw failure;
  }
};

/** The keys of `kept` that start with these parts. */
const under = (...parts) => IDBKeyRange.bound(parts, [...parts, []]);

/** Remove all that this device holds of the learner. Another's waiting answers stay. */
const forget = async () => {
  const { id } = session.learner;
  for (const one of await stored("outbox", "getAll")) if (one.learner === id) await stored("outbox", "delete", one.place);
  await Promise.all([kept.remove(under(id)), kept.remove("session")]);
  session = null;
  localStorage.clear();
  sessionStorage.clear();
  await (await navigator.serviceWorker?.getRegistration())?.unregister();
  await self.caches?.delete(CACHE);
  announce("outbox");
  tabs.postMessage("changed");
};
