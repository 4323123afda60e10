// Puts the page's list of places on its map.

{
  const frame = document.getElementById("map"), list = document.getElementById("places");
  const { map, pin, textOf, still, pointOf } = drawGround(frame);
  const ROUGH_METRES = 3500;
  const clusters = L.markerClusterGroup({
    showCoverageOnHover: false, maxClusterRadius: 56, animate: !still, spiderfyDistanceMultiplier: 2,
    iconCreateFunction(cluster) {
      const within = cluster.getAllChildMarkers().map((each) => each.options);
      const fullest = within.reduce((most, each) => (each.total > most.total ? each : most));
      const icon = pin("cluster", within.reduce((sum, each) => sum + each.total, 0), `${fullest.name}…`);
      icon.options.html.append(textOf(` ${frame.dataset.cluster}`, "unseen"));
      return icon;
    },
  });

  const markers = [...list.children].map((place) => {
    const at = pointOf(place.dataset.at), name = place.querySelector(".name").textContent, rough = "rough" in place.dataset;
    const total = Number(place.dataset.total), there = place.querySelector(".there");
    const marker = L.marker(at, { icon: pin(rough ? "rough" : "", total, name), name, total, riseOnHover: true });
    marker.bindPopup(() => {
      const card = document.createElement("div");
      card.append(textOf(name, "heading"), there.cloneNode(true));
      return card;
    }, { maxWidth: Math.min(320, frame.clientWidth - 90), minWidth: 180, maxHeight: 240 });
    if (rough) {
      const around = L.circle(at, { radius: ROUGH_METRES, className: "around", interactive: false });
      marker.on("add", () => around.addTo(map)).on("remove", () => around.remove());
    }
    const show = Object.assign(document.createElement("button"), { className: "small screen-only", textContent: list.dataset.show });
    show.addEventListener("click", () => {
      frame.scrollIntoView({ block: "center" });
      map.setView(at, Math.max(map.getZoom(), 11), { animate: false });
      clusters.zoomToShowLayer(marker, () => marker.openPopup());
    });
    there.after(show);
    return marker;
  });

  /** A name that would run into a marker or another name gives way. */
  function thinNames() {
    const pins = [...frame.querySelectorAll(".pin")], taken = pins.map((each) => each.getBoundingClientRect());
    for (const name of frame.querySelectorAll(".pin .name")) {
      const box = name.getBoundingClientRect(), own = pins.indexOf(name.closest(".pin"));
      const meets = (other, n) => n !== own && box.left < other.right && other.left < box.right && box.top < other.bottom && other.top < box.bottom;
      if (!name.classList.toggle("crowded", taken.some(meets))) taken.push(box);
    }
    map.fire("pinned");
  }

  map.on("popupopen", ({ popup }) => {
    popup.getElement().querySelector(".leaflet-popup-close-button").setAttribute("aria-label", frame.dataset.close);
    popup.getElement().querySelector(".there a").focus({ preventScroll: true });
  });
  map.on("moveend", () => requestAnimationFrame(thinNames));
  clusters.on("animationend spiderfied unspiderfied", thinNames).addLayers(markers);
  map.fitBounds(L.latLngBounds(markers.map((each) => each.getLatLng())), { padding: [56, 56], maxZoom: 12 }).addLayer(clusters);
}
