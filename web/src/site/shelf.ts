// The site's drafts, in the browser's database. As on the server, a draft is replaced only by a later
// version of itself, and none is ever removed.

import type { Draft, Listing } from "../drafts/store";

/** Of the database's layout. */
const VERSION = 1;
const MOST_LISTED = 50;

function result<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((done, fail) => {
    request.onsuccess = () => done(request.result);
    request.onerror = () => fail(request.error);
  });
}

async function drafts(mode: IDBTransactionMode): Promise<IDBObjectStore> {
  const opening = indexedDB.open("bouton", VERSION);
  opening.onupgradeneeded = () => opening.result.createObjectStore("drafts", { keyPath: "name" });
  const database = await result(opening);
  const store = database.transaction("drafts", mode).objectStore("drafts");
  database.close(); // once the transaction is over
  return store;
}

export async function keep(draft: Draft): Promise<object> {
  const store = await drafts("readwrite");
  const old: Draft | undefined = await result(store.get(draft.name));
  if (!old || old.time < draft.time) store.put(draft);
  return new Promise((done, fail) => {
    store.transaction.oncomplete = () => done({});
    store.transaction.onabort = () => fail(store.transaction.error);
  });
}

export async function list(asked: {
  prefix?: string;
  from?: number;
  "max-drafts"?: number;
}): Promise<Listing> {
  const { prefix = "", from = 0, "max-drafts": most = MOST_LISTED } = asked;
  const all: Draft[] = await result((await drafts("readonly")).getAll());
  const own = all.filter(({ name }) => name.startsWith(prefix)).sort((a, b) => b.time - a.time);
  const next = from + most;
  return { folder: "", drafts: own.slice(from, next), next: next < own.length ? next : null };
}
