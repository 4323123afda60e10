// The links and forms that come back to this page follow its address, which a replay or a transcript changes.

function follow() {
  const here = new URL(location);
  here.searchParams.delete("lang");
  const path = () => here.pathname + here.search + here.hash;
  for (const input of document.querySelectorAll("input[data-here]")) input.value = path();
  for (const link of document.querySelectorAll("a[data-here]")) link.search = new URLSearchParams({ next: path() });
  for (const link of document.querySelectorAll(".corner [hreflang]")) {
    here.searchParams.set("lang", link.hreflang);
    link.href = path();
  }
}

/** Changes the address without loading the page, or adding to the history. */
export function setAddress(address) {
  history.replaceState(null, "", address);
  follow();
}
