// Chooses where a name is: by a click, from the gazetteer, or by typing. It only fills in the form.

{
  const { map, pin, textOf, pointOf } = drawGround(document.getElementById("map"));
  const field = document.querySelector("#position [name=coordinates]"), form = document.getElementById("gazetteer");
  const status = document.getElementById("looking"), candidates = document.getElementById("candidates");
  const ITALY = [[36.6, 6.6], [47.1, 18.5]];
  const marker = L.marker([0, 0], { icon: pin("chosen"), draggable: true, keyboard: false, zIndexOffset: 1000 });
  const others = [...document.getElementById("others").children].map((each) =>
    L.marker(pointOf(each.dataset.at), { icon: pin("other"), title: each.textContent, keyboard: false, interactive: false }));

  function choose(at) {
    const { lat, lng } = at.wrap();
    field.value = `${lat.toFixed(5)}, ${lng.toFixed(5)}`;
    marker.setLatLng(at).addTo(map);
    for (const each of candidates.querySelectorAll("button")) each.ariaPressed = "false";
  }

  function followField() {
    if (!/^\s*-?\d+(\.\d+)?\s*,\s*-?\d+(\.\d+)?\s*$/.test(field.value)) return false;
    map.setView(pointOf(field.value), 12, { animate: false });
    return marker.setLatLng(pointOf(field.value)).addTo(map);
  }

  function offer(town) {
    const button = Object.assign(document.createElement("button"), { type: "button", ariaPressed: "false" });
    const country = town.country && new Intl.DisplayNames([document.documentElement.lang], { type: "region" }).of(town.country);
    const near = town.near && form.dataset.near.replace("{town}", () => town.near);
    button.append(textOf(town.name), " ", textOf([near, country].filter(Boolean).join(", "), "meta"));
    button.addEventListener("click", () => {
      choose(pointOf(town.coordinates));
      followField();
      button.ariaPressed = "true";
    });
    const row = document.createElement("li");
    row.append(button);
    return row;
  }

  let asked = 0;
  async function lookUp() {
    const turn = ++asked;
    status.textContent = form.dataset.asking;
    const found = await fetch(`/api/v1/gazetteer?${new URLSearchParams({ q: form.elements.q.value })}`)
      .then((response) => (response.ok ? response.json() : null), () => null);
    if (turn !== asked) return;
    candidates.replaceChildren(...(found?.items ?? []).map(offer));
    status.textContent = found ? (found.items.length ? "" : form.dataset.none) : form.dataset.failed;
  }

  if (!followField()) map.fitBounds(others.length ? others.map((each) => each.getLatLng()) : ITALY, { padding: [30, 30], maxZoom: 11 });
  for (const each of others) each.addTo(map);
  map.on("click", (event) => choose(event.latlng));
  marker.on("dragend", () => choose(marker.getLatLng()));
  field.addEventListener("change", followField);
  // A name may be kept rough before anybody knows where it is.
  const rough = field.form.elements.rough, wasRough = rough.checked;
  const askForPosition = () => (field.required = !(rough.checked || wasRough));
  rough.addEventListener("change", askForPosition);
  askForPosition();
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    lookUp();
  });
  lookUp();
}
