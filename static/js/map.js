// Puts a map that pans and zooms in place of the picture. The list of pins beside it is its only data.
(() => {
  const ACROSS = 10000;
  const [frame, list, pinning] = ["map", "pins", "pinning"].map((id) => document.getElementById(id));
  const { x, y } = pinning.querySelector("form").elements;
  frame.replaceChildren();

  // One unit is one pixel of the picture, and `distance` gives the metres that Leaflet's scale bar asks for.
  const crs = { ...L.CRS.Simple, distance: (a, b) => (L.CRS.Simple.distance(a, b) * 1000 * list.dataset.km) / list.dataset.width };
  const map = L.map(frame, { crs, attributionControl: false, zoomSnap: 0, minZoom: -10, maxZoom: 1.5, maxBoundsViscosity: 0.8 });
  const spot = (across, down) => L.latLng(-down * list.dataset.height, across * list.dataset.width);
  const spotOf = (row) => spot(row.dataset.x / ACROSS, row.dataset.y / ACROSS);
  const drawn = L.layerGroup().addTo(map);
  const scale = L.control.scale({ imperial: false });
  const sharp = L.layerGroup().addTo(map);
  let picture, shown, pieces = [];

  function showPicture() {
    const whole = L.latLngBounds(spot(0, 0), spot(1, 1));
    picture?.remove();
    sharp.clearLayers();
    pieces = [...list.querySelectorAll("data")].map(({ value, dataset }) => {
      const [left, top, right, bottom] = dataset.box.split(" ").map(Number);
      return L.imageOverlay(value, [[-top, left], [-bottom, right]], { pane: "tilePane", zIndex: 2 });
    });
    picture = L.imageOverlay(list.dataset.picture, whole, { pane: "tilePane", alt: frame.getAttribute("aria-label") }).addTo(map);
    map.setMinZoom(-10).fitBounds(whole, { animate: false });
    map.setMinZoom(map.getZoom()).setMaxBounds(whole.pad(0.25));
  }

  // A large map is an overview, and sharp pieces that are fetched as they come into view close up.
  function sharpen() {
    const isClose = map.getZoomScale(map.getZoom(), 0) * Math.max(list.dataset.width, list.dataset.height) * devicePixelRatio > 2000;
    for (const piece of pieces) {
      if (isClose && map.getBounds().intersects(piece.getBounds())) sharp.addLayer(piece);
      else sharp.removeLayer(piece);
    }
  }

  function marker(row) {
    const page = row.querySelector("a"), further = row.querySelector(".further");
    const link = Object.assign(document.createElement("a"), { href: (further ?? page).href, className: row.dataset.look, draggable: false });
    link.classList.toggle("further", Boolean(further));
    link.append(Object.assign(document.createElement("span"), { textContent: page.textContent }));
    link.addEventListener("focus", () => link.matches(":hover") || map.panInside(spotOf(row), { padding: [60, 60] }));
    const icon = L.divIcon({ html: link, className: "pin", iconSize: [0, 0] });
    return L.marker(spotOf(row), { icon, keyboard: false, riseOnHover: true, zIndexOffset: link.matches(".here") ? 1000 : 0 });
  }

  function draw() {
    // Drawing again would take the focus from a pin.
    if (shown === list.outerHTML) return;
    shown = list.outerHTML;
    if (picture?.getElement().getAttribute("src") !== list.dataset.picture) showPicture();
    drawn.clearLayers();
    const way = list.dataset.way.split(" ").filter(Boolean).map((id) => spotOf(document.getElementById(`pin-${id}`)));
    L.polyline(way, { color: "#2f6b3f", weight: 5, dashArray: "1 10", interactive: false }).addTo(drawn);
    list.querySelectorAll("[data-x]").forEach((row) => marker(row).addTo(drawn));
    scale.remove();
    if (list.dataset.km) scale.addTo(map);
  }

  const aim = L.marker([0, 0], { icon: L.divIcon({ className: "aim", iconSize: [14, 14] }), interactive: false, keyboard: false });
  function showAim() {
    frame.classList.toggle("aiming", pinning.open);
    if (pinning.open) aim.setLatLng(spot(x.value / 100, y.value / 100)).addTo(map);
    else aim.remove();
  }
  function aimAt({ lat, lng }) {
    if (!pinning.open) return;
    const percent = (part, whole) => Math.min(100, Math.max(0, (100 * part) / whole)).toFixed(2);
    x.value = percent(lng, list.dataset.width);
    y.value = percent(-lat, list.dataset.height);
    showAim();
  }

  map.on("moveend", sharpen);
  draw();
  showAim();
  document.getElementById("aiming").hidden = false;
  document.body.addEventListener("redrawn", draw);
  pinning.addEventListener("toggle", showAim);
  pinning.addEventListener("input", showAim);
  map.on("click", (event) => aimAt(event.latlng));
  frame.addEventListener("keydown", (event) => event.key === "Enter" && event.target === frame && aimAt(map.getCenter()));
})();
