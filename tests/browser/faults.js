// Only the faults cross from the browser: axe's whole report takes longer to send than to make.
// Axe is slow, so it is not asked what it has already answered in this tab:
// of the same elements in another width or scheme, or of the same colours on another element.
async ([within, width]) => {
  if (innerWidth !== width) return [`is ${innerWidth} wide`];
  // Waiting here spares each page the script that Playwright loads for its first locator.
  const until = Date.now() + 30000;
  while (document.querySelector(".htmx-request, [data-redrawing]")) {
    if (Date.now() > until) return ["never gets its answer"];
    await new Promise(requestAnimationFrame);
  }
  const scope = within ? document.querySelector(within) : document.documentElement;
  const shown = [...scope.querySelectorAll("*")].filter((one) => one.checkVisibility({ visibilityProperty: true }));
  const answered = new Set(JSON.parse(sessionStorage.answered ?? "[]"));

  // The masthead changes with the width, but in the same way on every page.
  const masthead = shown.filter((one) => one.closest(".masthead")).map((one) => one.tagName + one.classList).join();
  const rest = shown.filter((one) => !one.closest(".masthead"));
  const markup = (within ? scope : document.body).outerHTML, before = window.checked;
  const known = answered.has(masthead) && before?.markup === markup && rest.length === before.rest.length && rest.every((one, at) => one === before.rest[at]);
  window.checked = { markup, rest };

  const inherited = (own) => {
    const found = new Map();
    const of = (one) => (one ? found.get(one) ?? found.set(one, own(getComputedStyle(one), of(one.parentElement))).get(one) : "");
    return of;
  };
  const paper = inherited(({ backgroundColor: colour, backgroundImage: image, opacity }, below) =>
    colour === "rgba(0, 0, 0, 0)" && image === "none" ? below : (colour.startsWith("rgb(") && opacity === "1" ? "" : below) + colour + image);
  const veil = inherited(({ opacity, filter }, below) => below + (opacity + filter === "1none" ? "" : opacity + filter + below));
  const ink = (one) => {
    const { color, fontSize, fontWeight } = getComputedStyle(one), points = parseFloat(fontSize) * 0.75;
    return [color, points >= (fontWeight >= 700 ? 14 : 18), paper(one), veil(one)];
  };
  const type = (one) => {
    const { display, font, textDecorationLine, borderBottom, outlineStyle } = getComputedStyle(one);
    return [display, font, textDecorationLine, borderBottom, outlineStyle];
  };
  const hasText = (one) => one.matches("input, select, textarea") || [...one.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
  const byLook = [
    { rule: "color-contrast", judges: hasText, look: ink },
    { rule: "link-in-text-block", judges: (one) => one.matches("a, [role=link]"), look: (one) => [one, one.parentElement].map((one) => [ink(one), type(one)]) },
  ];
  // A pass holds for all that look alike. Where axe could not tell, that holds only for the same kind of element.
  const questions = byLook.flatMap(({ rule, judges, look }) => shown.filter(judges).map((one) => {
    const alike = [rule, look(one)].join();
    return { rule, one, alike, kind: [alike, ...[one, one.parentElement].map((one) => [one.tagName, one.classList, one.disabled, hasText(one)])].join() };
  })).filter(({ alike, kind }) => !answered.has(alike) && !answered.has(kind));

  const scrolls = (one) => /auto|scroll/.test(getComputedStyle(one).overflow) && (one.scrollWidth > one.clientWidth || one.scrollHeight > one.clientHeight);
  const runOnly = [...new Set(questions.map(({ rule }) => rule)), ...([scope, ...shown].some(scrolls) ? ["scrollable-region-focusable"] : [])];
  if (!window.axe) {
    window.loadAxe();
    axe.configure({ rules: byLook.map(({ rule }) => ({ id: rule, selector: `[data-${rule}]` })) });
  }
  for (const { rule, one } of questions) one.setAttribute(`data-${rule}`, "");
  const options = { reporter: (raw, _, done) => done(raw), elementRef: true, selectors: false, preload: false, ...(known && { runOnly }) };
  const results = known && !runOnly.length ? [] : await axe.run(within ?? document, options);
  for (const { rule, one } of questions) one.removeAttribute(`data-${rule}`);

  const broken = results.filter(({ violations }) => violations.length);
  const hasPassed = (rule, one) => results.find(({ id }) => id === rule).passes.some(({ node }) => node.element === one);
  if (!broken.length) sessionStorage.answered = JSON.stringify([...new Set([...answered, masthead, ...questions.map(({ rule, one, alike, kind }) => (hasPassed(rule, one) ? alike : kind))])]);

  const isWide = () => [document.documentElement, document.getElementById("dialog")].some((box) => box.scrollWidth > box.clientWidth);
  const wide = isWide() ? ["scrolls sideways"] : [];
  if (innerWidth <= 360) {
    document.documentElement.style.fontSize = "200%";
    const outside = isWide() && shown.filter((one) => !one.closest(".scroll, .phases") && one.getBoundingClientRect().right > scope.getBoundingClientRect().right);
    if (outside) wide.push(`scrolls sideways at 200% text: ${outside.slice(0, 3).map((one) => one.outerHTML.slice(0, 70).replace(/\s+/g, " "))}`);
    document.documentElement.removeAttribute("style");
  }
  return [...wide, ...broken.map(({ id, violations }) => `${id} at ${violations[0].node.element.outerHTML.slice(0, 120)}`)];
}
