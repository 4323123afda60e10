// The forms that correct a recording or its words. Each says what it corrects, so that nobody else's work is lost.

import { _ } from "./api.js";
import { does, replacing, sendToApi } from "./forms.js";
import { withOneMaker } from "./uploads.js";

does("recording", (form, body) => {
  const changes = { ...JSON.parse(form.dataset.blank ?? "{}"), ...withOneMaker(body) };
  if (!Object.keys(changes).length) return {};
  return replacing(form, (seen) => sendToApi(form, { ...changes, seen: Number(seen) }),
    _("The history at the foot of the page shows their change. What you typed is still here: save again to replace theirs."));
});

does("correction", (form, body) => replacing(form, (was) => sendToApi(form, { ...body, was })));
