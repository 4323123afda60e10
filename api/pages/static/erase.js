// The form that erases, with the loose files that were ticked to go too.

import { Problem, _, send } from "./api.js";
import { does } from "./forms.js";

does("erasure", (form, { word = "", discard = [] }) => {
  const wanted = form.elements.word.dataset.word, message = _("Type exactly {wanted}.", { wanted });
  if (word.trim().toUpperCase() !== wanted.trim().toUpperCase()) throw new Problem(message, 422, [{ path: ["word"], message }]);
  const [method, address] = form.dataset.api.split(" ");
  return send(method, address + discard.map((each) => `&discard=${each}`).join(""));
});
