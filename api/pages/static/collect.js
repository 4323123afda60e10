// Adds what was picked to a collection, and goes there.

import { _, locales } from "./api.js";
import { remembered } from "./dom.js";
import { forget, keyOf } from "./drafts.js";
import { does, sendToApi } from "./forms.js";
import { picks, spend } from "./ticks.js";

does("collect", async (form, body) => {
  const { id, added, already, missing } = await sendToApi(form, { ...body, ...picks(), skip_missing: true });
  const said = [added && _("Added: {n}.", { n: added.toLocaleString(locales) }), already && _("Already there: {n}.", { n: already.toLocaleString(locales) }),
    missing && _("No longer in the Register: {n}", { n: missing.toLocaleString(locales) })];
  spend();
  forget(keyOf(form));
  remembered.set("messages", said.filter(Boolean).map((each) => [each, false]));
  location.assign(`/collections/${id}`);
  // While the next page loads, this one must not be sent again.
  await new Promise(() => {});
});
