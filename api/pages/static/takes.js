// Sound that is not in the archive yet. It waits in the browser's own database, so a reload loses none of it,
// and in this page's memory too, for when that database fails.
// A take is {id, game, seat, draft, target}; its pieces are stored apart, as they come.
// One that is `undone` has none: it stands for the recording of the undone move of that number.

const PIECE = 4 * 1024 * 1024;
let opened = null;

const open = () => new Promise((resolve, reject) => {
  const request = indexedDB.open("custode", 1);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("takes", { keyPath: "id" });
    request.result.createObjectStore("pieces", { autoIncrement: true }).createIndex("take", "take");
  };
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

async function inStore(name, mode, work) {
  try {
    const transaction = (await (opened ??= open())).transaction(name, mode);
    const request = work(transaction.objectStore(name));
    return await new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
    });
  } catch (error) {
    // Safari drops the connection of a page that was out of sight.
    opened = null;
    throw error;
  }
}

/** By id, what this page has of a take: the take, its `pieces`, how many of those are `stored`, and whether that `failed`. */
const held = new Map();
const removed = new Set();

function hold(take) {
  if (!held.has(take.id)) held.set(take.id, { pieces: [], stored: 0, failed: false, queue: Promise.resolve() });
  return Object.assign(held.get(take.id), { take });
}

/** Stores all that is not stored yet, in order, so that what a reload finds has no gap. */
function store(own) {
  return (own.queue = own.queue.then(async () => {
    if (removed.has(own.take.id)) return;
    try {
      if (own.written !== own.take) {
        const take = own.take;
        await inStore("takes", "readwrite", (takes) => takes.put(take));
        own.written = take;
      }
      for (; own.stored < own.pieces.length; own.stored++) {
        // Safari's private windows refuse a Blob.
        const bytes = await own.pieces[own.stored].arrayBuffer();
        await inStore("pieces", "readwrite", (pieces) => pieces.add({ take: own.take.id, bytes }));
      }
      own.failed = false;
    } catch {
      own.failed = true;
    }
  }));
}

export const put = (take) => store(hold({ ...take }));

export function addPiece(take, blob) {
  const own = held.get(take.id) ?? hold({ ...take });
  for (let at = 0; at < blob.size; at += PIECE) own.pieces.push(blob.slice(at, at + PIECE));
  return store(own);
}

/** Whether closing the page would lose some of it. */
export const isAtRisk = (take) => held.get(take.id)?.failed ?? false;
export const anyAtRisk = () => [...held.values()].some((own) => own.failed);

export async function all() {
  const stored = await inStore("takes", "readonly", (takes) => takes.getAll()).catch(() => null);
  const unstored = [...held.values()].filter((own) => own.failed || !stored).map((own) => own.take);
  const byId = new Map([...(stored ?? []), ...unstored].map((take) => [take.id, take]));
  return [...byId.values()].filter((take) => !removed.has(take.id)).sort((one, other) => one.id.localeCompare(other.id));
}

export async function soundOf(take) {
  if (held.get(take.id)?.pieces.length) return new Blob(held.get(take.id).pieces);
  const pieces = await inStore("pieces", "readonly", (store) => store.index("take").getAll(take.id));
  // Release 0.1.0 stored Blobs.
  return new Blob(pieces.map((piece) => piece.bytes ?? piece.blob));
}

export async function remove(take) {
  removed.add(take.id);
  await held.get(take.id)?.queue;
  held.delete(take.id);
  try {
    await inStore("takes", "readwrite", (store) => store.delete(take.id));
    const keys = await inStore("pieces", "readonly", (store) => store.index("take").getAllKeys(take.id));
    if (keys.length) await inStore("pieces", "readwrite", (store) => keys.map((key) => store.delete(key)));
  } catch {
    // A database that cannot be written has most likely kept none of it.
  }
}
