// The search box, filters, and two small helps for the journal's pages.
(() => {
  const box = document.getElementById("search");
  const hits = document.getElementById("hits");
  if (!box) return;

  document.addEventListener("keydown", (event) => {
    const isTyping = event.target.closest("input, textarea, select, dialog");
    if (event.key === "/" && !isTyping && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      box.focus();
      box.select();
    }
  });
  box.form.addEventListener("keydown", (event) => {
    const stops = [box, ...hits.querySelectorAll("a")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      stops.at((stops.indexOf(event.target) + step) % stops.length).focus();
    } else if (event.key === "Escape") {
      box.focus();
      hits.replaceChildren();
    }
  });
  for (const name of ["click", "focusin"]) {
    document.addEventListener(name, ({ target }) => box.form.contains(target) || hits.replaceChildren());
  }

  // A filter changes the address, from which the page's live regions are drawn.
  let typing;
  document.querySelector("form[data-filters]")?.addEventListener("input", ({ currentTarget: form }) => {
    clearTimeout(typing);
    typing = setTimeout(() => {
      const query = new URLSearchParams([...new FormData(form)].filter(([, value]) => value));
      history.replaceState(null, "", `${form.action}?${query}`);
      document.body.dispatchEvent(new Event("stale"));
    }, 150);
  });

  document.querySelector("[data-print]")?.addEventListener("click", () => print());
  for (const time of document.querySelectorAll("time[data-local]")) {
    time.textContent = new Date(time.dateTime).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
  }
})();
