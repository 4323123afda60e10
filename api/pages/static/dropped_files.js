// The files in what was dropped or picked, without those that operating systems leave in every folder.

const LITTER = /^(\..*|~\$.*|thumbs\.db|ehthumbs.*\.db|desktop\.ini|picasa\.ini|icon\r|__macosx|@eadir|\$recycle\.bin|system volume information|.*\.(aae|thm|lnk))$/i;
const byPath = new Intl.Collator(undefined, { numeric: true });
const inOrder = (found) => found.sort((one, other) => byPath.compare(one.path, other.path));
const asked = (ask) => new Promise(ask);

async function* within(entry) {
  const path = entry.fullPath.slice(1);
  try {
    if (entry.isFile) return yield { path, file: await asked((give, fail) => entry.file(give, fail)) };
    // A reader gives a hundred at a time.
    for (let reader = entry.createReader(), some; (some = await asked((give, fail) => reader.readEntries(give, fail))).length; ) {
      for (const each of some) if (!LITTER.test(each.name)) yield* within(each);
    }
  } catch {
    yield { path, file: null };
  }
}

/** Each as `{path, file}`; `file` is null for what cannot be read. Call it during the event, which alone may read a drop. */
export async function dropped({ items }) {
  const given = [...items].filter((item) => item.kind === "file").map((item) => [item.webkitGetAsEntry?.(), item.getAsFile()]);
  const found = [];
  for (const [entry, file] of given) {
    if (entry?.isDirectory) for await (const each of within(entry)) found.push(each);
    else if (file && !LITTER.test(file.name)) found.push({ path: file.name, file });
  }
  return inOrder(found);
}

export function picked(files) {
  const found = [...files].map((file) => ({ path: file.webkitRelativePath || file.name, file }));
  // The folder that was chosen is wanted, whatever its name.
  return inOrder(found.filter(({ path, file }) => ![file.name, ...path.split("/").slice(1)].some((part) => LITTER.test(part))));
}
