// What only one player may see on the shared screen: their seat's code, or their secret cards.

import { Problem, _, send } from "./api.js";
import { element } from "./dom.js";
import { does } from "./forms.js";
import { game } from "./moves.js";
import { refresh } from "./regions.js";

const dialog = document.getElementById("private");
const content = document.getElementById("private-content");
// If another device has taken the table over, the page then says whose.
const newLink = (player) => send("POST", `/api/v1/games/${game}/seats`, { player }).catch(async (problem) => {
  if (problem.status === 403) await refresh().catch(() => {});
  throw problem;
});

function show(title, ...nodes) {
  document.getElementById("private-title").textContent = title;
  content.replaceChildren(...nodes);
  dialog.showModal();
}
dialog.addEventListener("close", () => content.replaceChildren());

does("seat", async (form, { player }) => {
  const { token, link } = await newLink(player);
  show(_("{player}’s code", { player }),
    element("img", { className: "code", src: `/seat/${token}/code`, alt: _("QR code to scan") }),
    element("p", { className: "hint" }, _("Scan it with the phone’s camera, on the same network.")),
    element("p", {}, element("a", { href: link, target: "_blank" }, element("code", {}, link))));
});

// Only a seat may see its cards, so the laptop takes the seat for a moment and gives it up again.
does("peek", async (form, { player }) => {
  const phone = [...document.querySelectorAll('form[data-does="seat"][data-confirm]')].some((each) => each.elements.player.value === player);
  if (phone && !confirm(_("{player} has a code for a phone, which will stop working. Go on?", { player }))) return;
  const { id, token } = await newLink(player);
  const text = await fetch(`/seat/${token}/cards`).then((response) => response.text(), () => "");
  await send("DELETE", `/api/v1/tokens/${id}`);
  const page = new DOMParser().parseFromString(text, "text/html");
  if (!page.getElementById("cards")) throw new Problem(_("The card did not come. Try again."));
  show(page.querySelector("h1").textContent, ...page.getElementById("cards").children);
});
