// Which upload a file began, so that the same file, dropped again after a reload, goes on and is not added twice.
// The browser keeps a checksum and an id: no name.

const PREFIX = "upload ";
const DAYS = 30;
const READ_WHOLE = 32 * 1024 * 1024, END = 1024 * 1024;

/** A small file is known by all its bytes, since phones give a picked file a new date each time. */
export async function markOf(file) {
  const parts = file.size <= READ_WHOLE ? [file] : [String(file.lastModified), file.slice(0, END), file.slice(-END)];
  const whole = new Blob([file.name, ...parts]);
  const words = new Int32Array(await new Blob([whole, new Uint8Array(-whole.size & 3)]).arrayBuffer());
  // Over plain HTTP a browser offers no hash of its own.
  let one = 1, other = 2;
  for (let at = 0; at < words.length; at++) {
    one = Math.imul(one ^ words[at], 0x9e3779b1);
    one ^= one >>> 15;
    other = Math.imul(other + words[at], 0x85ebca6b);
    other ^= other >>> 13;
  }
  return `${PREFIX}${file.size} ${one} ${other}`;
}

/** For a browser that keeps nothing, or is full. */
const inPage = new Map();

function stored(work) {
  try {
    return work(localStorage);
  } catch {
    return null;
  }
}

export const uploadOf = (mark) => inPage.get(mark) ?? stored((storage) => JSON.parse(storage.getItem(mark)).id);

export function remember(mark, id) {
  inPage.set(mark, id);
  stored((storage) => storage.setItem(mark, JSON.stringify({ id, at: Date.now() })));
}

stored((storage) => {
  for (const mark of Object.keys(storage).filter((key) => key.startsWith(PREFIX))) {
    if (JSON.parse(storage.getItem(mark)).at < Date.now() - DAYS * 86_400_000) storage.removeItem(mark);
  }
});
