// Keeps a page up to date: htmx polls the campaign's revision, and [data-live] regions are redrawn.
(() => {
  const seen = document.getElementById("seen");
  const trouble = document.getElementById("trouble");
  if (!seen) return;

  function report(text, link) {
    if (trouble.dataset.text === text) return;
    trouble.dataset.text = trouble.textContent = text;
    if (link) trouble.append(" ", Object.assign(document.createElement("a"), link));
    trouble.hidden = !text;
  }

  function reportStatus(status) {
    if (status === 401) report("You are signed out. Nothing typed here is lost.", { href: location.href, target: "_blank", textContent: "Sign in in a new tab" });
    else if (status === 403 || status === 404) report("This page is no longer there for you.", { href: "/", textContent: "Your campaigns" });
    else report("The connection to the server is lost. Trying again…");
  }

  const isTyped = (input) => input.value !== input.defaultValue;
  const isBusy = (region) =>
    region.querySelector(".htmx-request") ||
    [...region.querySelectorAll("textarea, input:not([type=hidden], [type=checkbox], [type=radio])")].some(isTyped);

  function morph(region, fresh) {
    const focused = region.contains(document.activeElement) && document.activeElement;
    const wired = region.querySelectorAll("[hx-get], [hx-post]");
    Idiomorph.morph(region, fresh, {
      callbacks: { beforeAttributeUpdated: (name) => name !== "open" && name !== "tabindex" },
    });
    htmx.process(region);
    // htmx passes over one that has become a plain link, which would go on doing what it did before.
    for (const one of wired) if (one.isConnected && !one.matches("[hx-get], [hx-post]")) htmx.process(one);
    // What had the focus may have been moved or removed.
    for (const next of focused ? [focused, region, region.closest("main")] : []) {
      if (document.activeElement !== document.body) break;
      if (next === region) region.tabIndex = -1;
      next.focus({ preventScroll: true });
    }
  }

  const regions = () => [...document.querySelectorAll("[data-live]")];
  // The server leaves out a region whose stamp still holds.
  const stamps = () => regions().map((region) => region.dataset.stamp ?? "").join("") || "1";

  function show(html) {
    const page = new DOMParser().parseFromString(html, "text/html");
    let whole = true;
    for (const region of regions()) {
      const fresh = page.getElementById(region.id);
      if (isBusy(region)) whole = false;
      else if (fresh) morph(region, fresh);
    }
    // A skipped region keeps the page stale, so the next poll tries it again.
    if (whole) seen.value = page.getElementById("seen").value;
    document.body.dispatchEvent(new Event("redrawn"));
  }

  let running = false, again = false, gone = false;
  async function redraw() {
    if (!regions().length) return;
    if (running) return void (again = true);
    running = true;
    document.body.dataset.redrawing = "";
    try {
      const response = await fetch(location.href, { headers: { "X-Redraw": stamps() }, signal: AbortSignal.timeout(20000) });
      gone = !response.ok || response.redirected;
      if (gone) return reportStatus(response.redirected ? 401 : response.status);
      show(await response.text());
    } catch {
      reportStatus(0);
    } finally {
      running = false;
      delete document.body.dataset.redrawing;
      if (again) {
        again = false;
        redraw();
      }
    }
  }

  document.body.addEventListener("stale", redraw);
  document.body.addEventListener("acted", redraw);
  document.addEventListener("visibilitychange", () => htmx.trigger(seen, "wake"));
  seen.addEventListener("htmx:beforeRequest", (event) => document.hidden && event.preventDefault());
  let asked, sooner;
  // The Table takes its own polls, and answers a stale one with its redraw.
  seen.addEventListener("htmx:configRequest", ({ detail }) => {
    asked = seen.value;
    if (detail.path !== `${location.pathname}poll/`) return;
    detail.path = location.pathname + location.search;
    detail.headers["X-Redraw"] = stamps();
  });
  seen.addEventListener("htmx:beforeSwap", ({ detail }) => (detail.shouldSwap = false));
  seen.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
    // In a fight the server asks to be polled more often.
    const wait = xhr.getResponseHeader("X-Poll-Again");
    clearTimeout(sooner);
    if (wait) sooner = setTimeout(() => htmx.trigger(seen, "wake"), wait);
    const revision = xhr.getResponseHeader("X-Revision");
    if (xhr.status !== 204 && !revision) return reportStatus(xhr.status === 200 ? 401 : xhr.status);
    if (!gone) report("");
    if (!revision) return;
    // The redraw after one's own action may have overtaken this one.
    if (running || asked !== seen.value) redraw();
    else show(xhr.responseText);
  });
})();
