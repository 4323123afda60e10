// Keeps what is ticked in a long list of values, while the reader searches, sorts or turns its pages.

import { element, on } from "./dom.js";

const form = document.querySelector("form.values"), facet = form.querySelector("[type=checkbox]").name;
const ticked = () => new FormData(form).getAll(facet);

on("click", ".pager a, .sorts a", (link) => {
  const address = new URL(link.href);
  address.searchParams.delete(facet);
  for (const value of ticked()) address.searchParams.append(facet, value);
  link.href = address;
});

on("submit", "form[role=search]", (search) => {
  for (const field of search.querySelectorAll("[type=hidden]")) if (field.name === facet) field.remove();
  search.append(...ticked().map((value) => element("input", { type: "hidden", name: facet, value })));
});
