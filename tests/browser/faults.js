// Only the faults cross from the browser: axe's whole report takes longer to send than to make.
// In another width or scheme, the same elements need only the rules that depend on how they look.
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
  const looks = ["color-contrast", "link-in-text-block", "scrollable-region-focusable"];
  const options = { resultTypes: ["violations"], selectors: false, preload: false, ...(known && { runOnly: looks }) };
  const { violations } = await axe.run(within ?? document, options);
  const wide = [document.documentElement, document.getElementById("dialog")].some((box) => box.scrollWidth > box.clientWidth);
  return [...(wide ? ["scrolls sideways"] : []), ...violations.map(({ id, nodes }) => `${id} at ${nodes[0].html.slice(0, 120)}`)];
}
