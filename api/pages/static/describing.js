// The forms that correct a recording. Each says which version it corrects, so that nobody else's work is lost.

import { _, send } from "./api.js";
import { on, remembered } from "./dom.js";
import { does } from "./forms.js";
import { refresh } from "./regions.js";
import { withOneMaker } from "./uploads.js";

// What was typed outlives a refresh and a reload, and so must the version over which it was typed.
const seenKey = (form) => `seen ${location.pathname} ${form.getAttribute("id")}`;
on("input", "[data-does=recording]", (form) => remembered.get(seenKey(form)) ?? remembered.set(seenKey(form), form.dataset.seen));

does("recording", async (form, body) => {
  const changes = { ...JSON.parse(form.dataset.blank ?? "{}"), ...withOneMaker(body) }, key = seenKey(form);
  if (!Object.keys(changes).length) return {};
  try {
    const answer = await send("PATCH", form.dataset.api.split(" ")[1], { ...changes, seen: Number(remembered.get(key) ?? form.dataset.seen) });
    remembered.set(key, null);
    return answer;
  } catch (problem) {
    if (problem.code !== "stale") throw problem;
    await refresh().then(() => remembered.set(key, null), () => {});
    problem.message += " " + _("The history at the foot of the page shows their change. What you typed is still here: save again to replace theirs.");
    throw problem;
  }
});
