// A static site's search: Pagefind finds, and the results are set out as the Register's are.

import { _, locales } from "./api.js";
import { element } from "../dom.js";
import { isOnStick, root } from "./site.js";

const AT_A_TIME = 10, MOST_PASSAGES = 3, WORDS_BEFORE = 8, WORDS_AFTER = 22;
const [form, count, hits, more, marks, kinds] = ["searching", "count", "hits", "more", "marks", "kinds"].map((id) => document.getElementById(id));
const smallWords = new Set(form.dataset.smallWords.split(" "));
const asked = new URLSearchParams(location.search);
/** The index has a mark and a space after each elision. */
const ELIDED = "\u2060";
const mark = (name) => marks.content.querySelector(name).cloneNode(true);

function query(typed) {
  const parted = typed.replace(/['’‘ʼ`´]/g, " ").replace(/[“”«»]/g, '"').trim();
  const telling = parted.split(/\s+/).filter((word) => !smallWords.has(word.toLowerCase()));
  return /^".+"$/.test(parted) || !telling.length ? parted : telling.join(" ");
}

function snippet(words, found, { from, to }) {
  const first = [...found].find((at) => from <= at && at < to) ?? from;
  const start = Math.max(from, first - WORDS_BEFORE), end = Math.min(to, first + WORDS_AFTER);
  const shown = words.slice(start, end).flatMap((word, index) => {
    const text = word.replace(ELIDED, "");
    return [found.has(start + index) ? element("mark", {}, text) : text, word.endsWith(ELIDED) ? "" : " "];
  });
  return [start > from ? "… " : "", ...shown, end < to ? "…" : ""];
}

function hit({ url, content, locations, anchors, filters }) {
  const words = content.split(/\s+/), found = new Set(locations.toSorted((one, other) => one - other));
  const page = new URL(`.${encodeURI(decodeURI(url))}index.html`, root).href;
  const sections = anchors.map(({ id, location }, index) => ({ id, from: location, to: anchors[index + 1]?.location ?? words.length }));
  const isByline = ({ id }) => id === "people" || id === "details";
  const matched = sections.filter((each) => !isByline(each) && locations.some((at) => each.from <= at && at < each.to));
  const whole = ({ from, to }) => {
    const shown = words.slice(from, to);
    shown.push(shown.pop().replace(/(?<!\.)\.$/, ""));
    return snippet([...words.slice(0, from), ...shown], found, { from, to });
  };
  const passage = (section) => {
    const said = snippet(words, found, section), isDraft = section.id.startsWith("draft-");
    if (!/^(cue|draft|chapter)-/.test(section.id)) return element("p", {}, ...said);
    const link = element("a", { className: "meta", href: `${page}#${section.id.replace("draft-", "cue-")}` }, _("Go to this point"));
    return element("p", { className: "passage" }, ...said, " ", isDraft ? mark(".machine") : "", " ", link);
  };
  const kind = [...form.elements.kind.options].find(({ value }) => value === filters.kind[0]);
  const byline = sections.filter(isByline).flatMap((each, index) => [index ? "· " : "", ...whole(each)]);
  return element(
    "li",
    {},
    element("p", { className: "kicker" }, kind.text),
    element("h3", { className: kind.value }, element("a", { href: page }, ...whole({ from: 0, to: sections[0]?.from ?? words.length }))),
    ...(matched.length ? matched : sections.filter(({ id }) => id === "about")).slice(0, MOST_PASSAGES).map(passage),
    element("p", { className: "meta" }, ...byline, filters.nature ? mark(".invented") : ""),
  );
}

async function showMore(results) {
  more.hidden = true;
  const fresh = await Promise.all(results.slice(hits.children.length, hits.children.length + AT_A_TIME).map((each) => each.data()));
  hits.append(...fresh.map(hit));
  more.hidden = hits.children.length === results.length;
}

const plain = (text) => text.normalize("NFKD").replace(/[^\p{L}\p{N}]/gu, "").toLowerCase();

/** For a word that it lacks, Pagefind takes any with which that begins, be it one letter. */
async function isKnown(pagefind, word) {
  const letters = plain(word), beginning = letters.slice(0, Math.max(3, Math.ceil(letters.length * 0.45)));
  const [best] = (await pagefind.search(word)).results;
  if (!best) return !letters;
  const { content, locations } = await best.data(), words = content.split(/\s+/);
  return locations.some((at) => plain(words[at] ?? "").includes(beginning));
}

async function search(typed, kind) {
  count.textContent = _("Searching…");
  const pagefind = await import(new URL("pagefind/pagefind.js", root));
  await pagefind.options({ basePath: new URL("pagefind/", root).pathname, baseUrl: "/", noWorker: true, ranking: { termSimilarity: 5 } });
  const sought = query(typed);
  let areKnown = true;
  // One after another: searches that load the index at once find nothing.
  for (const word of sought.split(/[\s"]+/)) areKnown &&= await isKnown(pagefind, word);
  const { results } = areKnown ? await pagefind.search(sought, { filters: kind ? { kind } : {} }) : { results: [] };
  await showMore(results);
  count.textContent = results.length ? _("Results: {n}", { n: results.length.toLocaleString(locales) }) : _("Nothing was found. Try fewer words, or remove a filter.");
  kinds.hidden = !results.length && !kind;
  more.onclick = async () => {
    const shown = hits.children.length;
    await showMore(results).then(() => hits.children[shown].querySelector("a").focus(), fail);
  };
}

function fail() {
  count.textContent = _("The search could not be loaded. Check the connection, and try again.");
}

form.elements.q.value = asked.get("q") ?? "";
form.elements.kind.value = asked.get("kind") ?? "";
form.elements.kind.onchange = () => form.submit();
if (form.elements.q.value.trim() && !isOnStick) search(form.elements.q.value, form.elements.kind.value).catch(fail);
