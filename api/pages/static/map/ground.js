// The ground of a map: outlines and place names that need no network, and street tiles if the page names a server.
// A plain script with no imports and no requests, so that it also runs from a stick.

globalThis.drawGround = (frame) => {
  const STEPS = 2000;
  const FEWEST_NAMES = 5;
  const TINTS = ["#f6edd6", "#f1e8cb", "#f5ead9", "#eeeacf", "#f7f0de"];
  const said = frame.dataset;
  const textOf = (text, className = "") => Object.assign(document.createElement("span"), { textContent: text, className });

  function decoded(text) {
    const points = [], at = [0, 0], letters = text.replaceAll("!", "\x5f");
    for (let index = 0, axis = 0; index < letters.length; axis ^= 1) {
      let number = 0, shift = 0, part;
      do {
        part = letters.charCodeAt(index++) - 63;
        number |= (part & 31) << shift;
        shift += 5;
      } while (part >= 32);
      at[axis] += number & 1 ? ~(number >> 1) : number >> 1;
      if (axis) points.push([at[0] / STEPS, at[1] / STEPS]);
    }
    return points;
  }

  frame.hidden = false;
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const map = L.map(frame, {
    minZoom: 2, maxZoom: said.tiles ? 18 : 14, zoomControl: false, attributionControl: false, scrollWheelZoom: false,
    maxBounds: [[-85, -200], [85, 220]], zoomAnimation: !still, fadeAnimation: false, markerZoomAnimation: !still,
  });
  // The wheel scrolls the page until the reader has taken hold of the map.
  map.on("focus", () => map.scrollWheelZoom.enable()).on("blur", () => map.scrollWheelZoom.disable());
  L.control.zoom({ zoomInTitle: said.zoomIn, zoomOutTitle: said.zoomOut }).addTo(map);
  L.control.scale({ imperial: false }).addTo(map);
  const credits = L.control.attribution({ prefix: false }).addTo(map);

  // Under the tiles, so that they still show where a tile does not arrive.
  map.createPane("ground").style.zIndex = 150;
  map.createPane("towns").style.zIndex = 160;
  if (said.tiles) {
    L.tileLayer(said.tiles, { maxZoom: 18, noWrap: true, referrerPolicy: "strict-origin" }).addTo(map);
    credits.addAttribution(textOf(said.attribution).outerHTML);
  } else credits.addAttribution("Natural Earth · Istat · GeoNames");

  const common = { renderer: L.canvas({ pane: "ground", padding: 0.4 }), interactive: false, fillOpacity: 1 };
  const area = (rings, style) => L.polygon(rings.map((each) => [decoded(each)]), { ...common, ...style });
  const line = (lines, style) => L.polyline(lines.map(decoded), { ...common, ...style });
  const { world, italy } = mapData;
  const abroad = { fillColor: "#ebe5d5", color: "#b9ad92", weight: 0.8, fillRule: "nonzero" };
  /** Each with the zooms at which it is fine enough, in the order of drawing. */
  const layers = [
    [0, 18, () => area(world.frontier, { ...abroad, stroke: false })],
    [0, 18, () => area(world.countries, abroad)],
    ...italy.regions.map((each, n) => [0, 18, () => area(each, { fillColor: TINTS[n % TINTS.length], stroke: false })]),
    [10, 18, () => mapData.municipalities && line(mapData.municipalities, { color: "#bfab7e", weight: 1.3, dashArray: "1 4" })],
    [7, 18, () => line(italy.provinces, { color: "#bba673", weight: 1.1 })],
    [5, 18, () => line(italy.regions.flat(), { color: "#a58f62", weight: 1.1 })],
    [6, 9, () => line(world.rivers, { color: "#a9c6cf", weight: 1.2 })],
    [3, 9, () => area(world.lakes, { fillColor: "#cfe0e2", color: "#a9c6cf", weight: 0.8 })],
  ].map(([least, most, make]) => ({ least, most, make }));

  function showLayers() {
    const zoom = map.getZoom();
    for (const each of layers) {
      if (zoom < each.least || zoom > each.most) each.layer?.remove();
      else (each.layer ??= each.make())?.addTo(map).bringToFront();
    }
  }

  const towns = `${mapData.towns};${said.villages}`.split(";").filter(Boolean).map((each) => {
    const [name, latitude, longitude, digits] = each.split("|");
    return { name, at: L.latLng(+latitude, +longitude), digits: +digits };
  });
  const pane = map.getPane("towns");
  pane.setAttribute("aria-hidden", "true");

  /** Close up, few villages may be in sight. The nearest others then stand at the edge, with their way and distance. */
  function signposts(view, put, wanted) {
    const centre = map.getCenter(), half = map.getSize().divideBy(2), around = centre.toBounds(120_000);
    const beyond = towns.filter((each) => around.contains(each.at) && !view.contains(each.at));
    const nearest = beyond.map((each) => [centre.distanceTo(each.at), each]).sort(([a], [b]) => a - b).slice(0, 12);
    for (const [metres, town] of nearest) {
      const way = map.latLngToContainerPoint(town.at).subtract(half);
      const arrow = "→↘↓↙←↖↑↗"[(Math.round(Math.atan2(way.y, way.x) / (Math.PI / 4)) + 8) % 8];
      const text = `${arrow}\ufe0e ${town.name} ${Math.max(1, Math.round(metres / 1000))} km`, reach = text.length * 3.4 + 6;
      const { x, y } = half.add(way.multiplyBy(Math.min((half.x - reach - 4) / Math.abs(way.x), (half.y - 36) / Math.abs(way.y))));
      if (put(text, "town signpost", [x, y], [x - reach, x + reach]) && !--wanted) return;
    }
  }

  /** The largest first, each where it covers no other name and no marker. */
  function showTowns() {
    const zoom = map.getZoom(), view = map.getBounds(), corner = frame.getBoundingClientRect();
    const fewest = zoom < 5 ? 7 : zoom < 7 ? 6 : zoom < 9 ? 5 : zoom < 10 ? 4 : 0, gap = zoom < 11 ? 16 : 5;
    const taken = [...frame.querySelectorAll(".pin, .pin .name:not(.crowded), .leaflet-control")].map((each) => {
      const { left, top, right, bottom } = each.getBoundingClientRect();
      return L.bounds([left - corner.left, top - corner.top], [right - corner.left, bottom - corner.top]);
    });
    const whole = L.bounds([0, 0], map.getSize()), labels = [];
    function put(text, className, [x, y], [left, right]) {
      const box = L.bounds([left, y - 9], [right, y + 9]);
      if (!whole.contains(box) || taken.some((each) => each.intersects(box))) return false;
      taken.push(L.bounds(box.min.subtract([gap, gap]), box.max.add([gap, gap])));
      const label = textOf(text, className);
      L.DomUtil.setPosition(label, map.containerPointToLayerPoint([x, y]));
      return labels.push(label);
    }
    for (const town of towns) {
      if (town.digits < fewest || !view.contains(town.at)) continue;
      const { x, y } = map.latLngToContainerPoint(town.at), large = town.digits >= Math.max(fewest + 1, 5);
      const width = 10 + town.name.length * (large ? 8 : 6.6), look = large ? "town large" : "town";
      if (!put(town.name, look, [x, y], [x - 4, x + width])) put(town.name, `${look} before`, [x, y], [x - width, x + 4]);
    }
    if (zoom >= 10 && labels.length < FEWEST_NAMES) signposts(view, put, FEWEST_NAMES - labels.length);
    pane.replaceChildren(...labels);
  }

  map.on("zoomstart", () => pane.replaceChildren()).on("zoomend load", showLayers);
  map.on("moveend pinned", () => requestAnimationFrame(showTowns));
  addEventListener("load", showLayers);

  /** A marker's picture. Its name is somebody's words, and stays text. */
  const pin = (className, count = "", name = "") => {
    const html = textOf("", "face");
    html.append(textOf(count, "number"), ...(name ? [textOf(name, "name")] : []));
    const size = className.includes("cluster") ? 44 : className.includes("other") ? 12 : 32;
    return L.divIcon({ html, className: `pin ${className}`, iconSize: [size, size], popupAnchor: [0, -12] });
  };
  return { map, pin, textOf, still, pointOf: (text) => L.latLng(text.split(",").map(Number)) };
};
