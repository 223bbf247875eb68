// Only the faults cross from the browser: axe's whole report takes longer to send than to make.
// In another width or scheme, the same elements need only the rules that depend on how they look,
// and those are asked only where something scrolls, or of the elements whose colours this tab has not yet passed.
async (within) => {
  // Waiting here spares each page the script that Playwright loads for its first locator.
  const until = Date.now() + 30000;
  while (document.querySelector(".htmx-request, [data-redrawing]")) {
    if (Date.now() > until) return ["never gets its answer"];
    await new Promise(requestAnimationFrame);
  }
  const scope = within ? document.querySelector(within) : document.documentElement;
  const shown = [...scope.querySelectorAll("*")].filter((one) => one.checkVisibility({ visibilityProperty: true }));
  const markup = scope.outerHTML, before = window.checked;
  const known = before?.markup === markup && shown.length === before.shown.length && shown.every((one, at) => one === before.shown[at]);
  window.checked = { markup, shown };

  const paints = new Map();
  const paint = (one) => {
    if (!one) return "";
    if (!paints.has(one)) {
      const { backgroundColor, backgroundImage, opacity, filter } = getComputedStyle(one);
      const own = [backgroundColor, backgroundImage, opacity, filter].join();
      paints.set(one, paint(one.parentElement) + (own === "rgba(0, 0, 0, 0),none,1,none" ? "" : own));
    }
    return paints.get(one);
  };
  const ink = (one) => {
    const { color, fontSize, fontWeight, textDecorationLine } = getComputedStyle(one);
    return [color, fontSize, fontWeight, textDecorationLine].join();
  };
  const hasText = (one) => one.matches("input, select, textarea") || [...one.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
  const look = (one) => [ink(one), paint(one), one.matches(":disabled"), one.matches("a") && one.parentElement.tagName + ink(one.parentElement)].join();
  const scrolls = (one) => /auto|scroll/.test(getComputedStyle(one).overflow) && (one.scrollWidth > one.clientWidth || one.scrollHeight > one.clientHeight);
  const passed = new Set(JSON.parse(sessionStorage.passedLooks ?? "[]"));
  const fresh = shown.filter((one) => hasText(one) && !passed.has(look(one))), isNew = fresh.length > 0;
  const asked = { "color-contrast": isNew, "link-in-text-block": isNew || !known, "scrollable-region-focusable": [scope, ...shown].some(scrolls) };

  const runOnly = Object.keys(asked).filter((rule) => asked[rule]);
  const rules = Object.fromEntries(Object.entries(asked).map(([rule, enabled]) => [rule, { enabled }]));
  const options = { resultTypes: ["violations"], selectors: false, preload: false, ...(known ? { runOnly } : { rules }) };
  if (!window.axe) {
    window.loadAxe();
    axe.configure({ rules: [{ id: "color-contrast", selector: "[data-fresh-look]" }] });
  }
  for (const one of fresh) one.dataset.freshLook = "";
  const { violations } = known && !runOnly.length ? { violations: [] } : await axe.run(within ?? document, options);
  for (const one of fresh) delete one.dataset.freshLook;
  if (!violations.length) sessionStorage.passedLooks = JSON.stringify([...new Set([...passed, ...fresh.map(look)])]);
  const isWide = () => [document.documentElement, document.getElementById("dialog")].some((box) => box.scrollWidth > box.clientWidth);
  const wide = isWide() ? ["scrolls sideways"] : [];
  if (innerWidth <= 360) {
    document.documentElement.style.fontSize = "200%";
    const outside = isWide() && shown.filter((one) => !one.closest(".scroll, .phases") && one.getBoundingClientRect().right > scope.getBoundingClientRect().right);
    if (outside) wide.push(`scrolls sideways at 200% text: ${outside.slice(0, 3).map((one) => one.outerHTML.slice(0, 70).replace(/\s+/g, " "))}`);
    document.documentElement.removeAttribute("style");
  }
  return [...wide, ...violations.map(({ id, nodes }) => `${id} at ${nodes[0].html.slice(0, 120)}`)];
}
