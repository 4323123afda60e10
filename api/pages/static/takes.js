// Sound that is not in the archive yet. It waits in the browser's own database, so a reload loses none of it.
// A take is {id, game, draft, target}; its pieces are stored apart, as they come.

const opened = new Promise((resolve, reject) => {
  const request = indexedDB.open("custode", 1);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("takes", { keyPath: "id" });
    request.result.createObjectStore("pieces", { autoIncrement: true }).createIndex("take", "take");
  };
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

async function inStore(name, mode, work) {
  const transaction = (await opened).transaction(name, mode);
  const request = work(transaction.objectStore(name));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

export const put = (take) => inStore("takes", "readwrite", (store) => store.put(take));
export const all = () => inStore("takes", "readonly", (store) => store.getAll());
export const addPiece = (take, blob) => inStore("pieces", "readwrite", (store) => store.add({ take: take.id, blob }));

export async function soundOf(take) {
  const pieces = await inStore("pieces", "readonly", (store) => store.index("take").getAll(take.id));
  return new Blob(pieces.map((piece) => piece.blob));
}

export async function remove(take) {
  await inStore("takes", "readwrite", (store) => store.delete(take.id));
  const keys = await inStore("pieces", "readonly", (store) => store.index("take").getAllKeys(take.id));
  if (keys.length) await inStore("pieces", "readwrite", (store) => keys.map((key) => store.delete(key)));
}
