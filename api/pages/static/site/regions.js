// Stands in for the server in a replay: all its moves are in one script beside the page.

let loading = null;

function load() {
  return (loading ??= new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: "moves.js", onload: resolve });
    script.onerror = () => ((loading = null), reject(new Error(script.src)));
    document.head.append(script);
  }));
}

const served = new Map();

export async function refresh(url) {
  await load();
  const { lines, moves } = globalThis.replay;
  const markup = moves[new URLSearchParams(url).get("at")].flatMap(([from, to]) => lines.slice(from, to)).join("\n");
  for (const fresh of new DOMParser().parseFromString(markup, "text/html").querySelectorAll("[data-region]")) {
    if (served.get(fresh.id) === fresh.outerHTML) continue;
    served.set(fresh.id, fresh.outerHTML);
    const region = document.getElementById(fresh.id), before = [...region.childNodes];
    for (const { name, value } of fresh.attributes) region.setAttribute(name, value);
    region.replaceChildren(...fresh.childNodes);
    region.dispatchEvent(new CustomEvent("replaced", { bubbles: true, detail: before }));
  }
  document.dispatchEvent(new Event("refreshed"));
}
