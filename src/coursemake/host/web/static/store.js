// What a device keeps, for the pages and the service worker. `outbox` holds what waits to be
// sent, in order. `kept` holds the session, and under [learner, …] what belongs to one learner.
const CACHE = "coursemake";
const settled = (request, event = "onsuccess") =>
  new Promise((resolve, reject) => {
    request[event] = () => resolve(request.result);
    request.onerror = request.onabort = () => reject(request.error);
  });

let database;
const opened = () => {
  const request = indexedDB.open("coursemake", 1);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("outbox", { keyPath: "place", autoIncrement: true });
    request.result.createObjectStore("kept");
  };
  return settled(request);
};

/** Call a method of a store. A change is on the disk when this resolves. */
const stored = async (name, method, ...values) => {
  const mode = method.startsWith("get") ? "readonly" : "readwrite";
  const work = (await (database ??= opened())).transaction(name, mode, { durability: "strict" });
  const request = work.objectStore(name)[method](...values);
  await settled(work, "oncomplete");
  return request.result;
};
const kept = {
  get: (key) => stored("kept", "get", key),
  set: (key, value) => stored("kept", "put", value, key),
  remove: (key) => stored("kept", "delete", key),
};
