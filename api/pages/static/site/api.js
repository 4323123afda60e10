// Stands in for the calls to the API, of which a static site has only the messages.

export const locales = globalThis.catalogue.locales;
export const _ = (english, facts = {}) =>
  Object.entries(facts).reduce((text, [name, fact]) => text.replace(new RegExp(`\\{${name}(:,)?\\}`, "g"), () => fact), globalThis.catalogue.texts[english] ?? english);
