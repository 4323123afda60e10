// Calls to the JSON API, in the page's language and as its reader.

const language = document.documentElement.lang;
const { texts, locales } = globalThis.catalogue;
export { locales };
/** A message in the page's language, with its `{placeholders}` filled in. It is text, never markup. */
export const _ = (english, facts = {}) => (texts[english] ?? english).replace(/\{(\w+)(?::,)?\}/g, (whole, name) => facts[name] ?? whole);

/** A refusal, or with status 0 an archive out of reach. `fields` are `{path, message}`. */
export class Problem extends Error {
  constructor(message, status = 422, fields = [], code = null, answer = {}) {
    super(message);
    Object.assign(this, { status, fields, code, answer });
  }

  /** Whether the same request may well succeed in a moment. */
  get passing() {
    return [0, 502, 503, 504].includes(this.status) && !["disk-full", "read-only"].includes(this.code);
  }
}

const meta = (name) => document.querySelector(`meta[name="${name}"]`)?.content;

const underWay = new Set();
let signedOut = false;
document.addEventListener("signed-out", () => (signedOut = true));

/** The key of a request that may have been stored though no answer came, or else a new one. It outlives a reload, and with `editable` a change of the body too. */
function keyFor(method, url, body, editable) {
  if (method === "GET" || method === "DELETE" || body instanceof Blob || (method !== "POST" && !body)) return null;
  const typed = JSON.stringify(editable ? null : body ?? null, (name, value) => (["password", "current", "key"].includes(name) ? "" : value));
  const sum = [...typed].reduce((sum, letter) => (Math.imul(sum, 31) + letter.codePointAt(0)) | 0, 0);
  const place = `unanswered ${method} ${editable ? url.split("?")[0] : url}`, last = JSON.parse(sessionStorage.getItem(place));
  const key = last?.sum === sum && !underWay.has(last.key) ? last.key : newKey();
  const note = () => {
    try {
      if (!signedOut) sessionStorage.setItem(place, JSON.stringify({ sum, key }));
    } catch {
      // A full storage must not hold the request back.
    }
  };
  underWay.add(key);
  note();
  const settle = (status) => {
    underWay.delete(key);
    if (!status || status >= 500) note();
    else if (sessionStorage.getItem(place)?.includes(key)) sessionStorage.removeItem(place);
  };
  return { key, settle };
}

/** `body` is sent as JSON, unless it is a file. If the archive has a doubt, the reader is asked before anything is stored. */
export async function send(method, url, body, more = {}, signal = null, editable = false) {
  const headers = { "Content-Language": language, "X-CSRF-Token": meta("csrf"), "Custode-Ask": "first", "Custode-Pseudonyms": "readable", ...more };
  if (meta("seat")) headers.Authorization = `Bearer ${meta("seat")}`;
  const isJson = body !== undefined && !(body instanceof Blob);
  if (isJson) headers["Content-Type"] = "application/json";
  const once = headers["Idempotency-Key"] ? null : keyFor(method, url, body, editable);
  if (once) headers["Idempotency-Key"] = once.key;
  // The archive takes a script for its reader, even one who has chosen to see it as the public does.
  const credentials = method === "GET" && document.querySelector(".as-public") ? "omit" : "same-origin";
  let response, text;
  try {
    response = await fetch(url, { method, headers, signal, credentials, body: isJson ? JSON.stringify(body) : body });
    text = await response.text();
  } catch {
    once?.settle(0);
    throw new Problem(_("The archive does not answer. What you typed is still here: try again."), 0);
  }
  once?.settle(response.status);
  const answer = text && response.headers.get("content-type")?.includes("json") ? JSON.parse(text) : {};
  if (response.ok) return answer;
  if (answer.code === "question") {
    if (!confirm(answer.message + "\n\n" + _("Go ahead all the same?"))) throw new Problem(_("Nothing was changed."), 409);
    const done = await send(method, url, body, { ...more, "Custode-Ask": "done" }, signal, editable);
    return { ...done, warnings: done.warnings?.filter((each) => !answer.message.includes(each)) };
  }
  const message = answer.message ?? _("Something went wrong ({status}).", { status: response.status });
  throw new Problem(message, response.status, answer.fields, answer.code, answer);
}

/** Posts what somebody typed. If they changed it after an answer was lost, they are told before it makes a second thing. */
export const sendTyped = (url, body) => send("POST", url, body, {}, null, true).catch((problem) => {
  if (problem.answer?.earlier) problem.message = _("What you sent before did arrive, without these latest changes. If you send this too, the archive will have both.");
  throw problem;
});

/** For an Idempotency-Key. `randomUUID` is missing over plain HTTP. */
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** Sends the rest of an upload's file, in pieces. A piece that hangs is given up, as on a broken connection. */
export async function sendFrom({ id, offset }, file, onProgress) {
  const PIECE = 2 * 1024 * 1024, PATIENCE = 120_000;
  while (offset < file.size) {
    const piece = file.slice(offset, offset + PIECE);
    ({ offset } = await send("PATCH", `/api/v1/uploads/${id}`, piece, { "Upload-Offset": offset }, AbortSignal.timeout(PATIENCE)));
    onProgress(offset / file.size);
  }
}

/** Sends a file, going on from where a broken connection left it, and gives the upload's id. */
export async function upload(file, onProgress = () => {}) {
  const begun = await send("POST", "/api/v1/uploads", { size: file.size });
  for (let failures = 0; ; await pause(2000)) {
    try {
      const from = failures ? await send("GET", `/api/v1/uploads/${begun.id}`) : begun;
      await sendFrom(from, file, (share) => ((failures = 0), onProgress(share)));
      return begun.id;
    } catch (problem) {
      if (!(problem.passing || problem.status === 409) || ++failures > 30) throw problem;
    }
  }
}

export const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));
