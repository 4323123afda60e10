// Whether a refusal is about the recording, or only about a session that has ended.

import { Problem } from "../api.js";

const tokenIn = (page) => page.querySelector('meta[name="csrf"]');
const accountIn = (page) => page.getElementById("editor")?.dataset.account;

/** "renewed" if the same account has signed in again, "ended" if nobody or somebody else has, and otherwise "alive". */
export async function session() {
  let response, page;
  try {
    response = await fetch(location.pathname, { headers: { Accept: "text/html" }, signal: AbortSignal.timeout(30_000) });
    page = new DOMParser().parseFromString(await response.text(), "text/html");
  } catch {
    throw new Problem("", 0);
  }
  if (response.status >= 500) throw new Problem("", 0);
  if (response.status === 401 || response.redirected) return "ended";
  if (tokenIn(page)?.content === tokenIn(document).content) return "alive";
  if (accountIn(page) !== accountIn(document)) return "ended";
  tokenIn(document).content = tokenIn(page).content;
  return "renewed";
}
