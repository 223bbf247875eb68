// While reading: a tick is saved at once, and a link shows a glance at its page.
(() => {
  document.documentElement.classList.add("scripted");
  const glances = document.currentScript.dataset.glance;

  // One at a time, so that a tick and its undoing arrive in order.
  let ticks = Promise.resolve(), waiting = 0;
  document.addEventListener("change", ({ target: box }) => {
    const form = box.closest("form[data-tasks]");
    if (!form) return;
    const body = new FormData(form), wanted = box.checked;
    body.delete("done");
    body.delete("was");
    body.set(wanted ? "done" : "was", box.value);
    // As for any request, this keeps a redraw away until the answer has come.
    form.classList.add("htmx-request");
    waiting++;
    ticks = ticks.then(async () => {
      let failure = "That tick may not have been saved. Try it again.";
      try {
        const response = await fetch(form.action, { method: "POST", body, headers: { "X-Editor": "1" }, signal: AbortSignal.timeout(20000) });
        if (response.ok && !response.redirected) failure = await response.text();
      } catch { /* The server could not be reached. */ }
      if (failure) {
        box.checked = !wanted;
        htmx.trigger(document.body, "failed", { text: failure });
      }
      if (--waiting) return;
      for (const busy of document.querySelectorAll("form[data-tasks]")) busy.classList.remove("htmx-request");
      htmx.trigger(document.body, "stale");
    });
  });

  const card = Object.assign(document.createElement("div"), { id: "glance", className: "no-print", hidden: true });
  card.setAttribute("role", "tooltip");
  let link = null, timer;
  function close() {
    clearTimeout(timer);
    link?.removeAttribute("aria-describedby");
    link = null;
    card.remove();
  }

  async function open(target) {
    const html = await fetch(`${glances}?${new URLSearchParams({ to: target.getAttribute("href") })}`)
      .then((response) => (response.ok && !response.redirected ? response.text() : ""))
      .catch(() => "");
    if (!html || link !== target || !target.isConnected) return;
    card.innerHTML = html;
    card.hidden = false;
    (target.closest("dialog") ?? document.getElementById("main")).append(card);
    const box = target.getBoundingClientRect(), fitsBelow = box.bottom + card.offsetHeight + 8 < innerHeight;
    card.style.left = `${Math.max(8, Math.min(box.left, document.documentElement.clientWidth - card.offsetWidth - 8))}px`;
    card.style.top = `${fitsBelow ? box.bottom + 4 : box.top - card.offsetHeight - 4}px`;
    target.setAttribute("aria-describedby", card.id);
  }

  function meet({ target, type, pointerType }) {
    if (pointerType === "touch") return;
    const met = target.closest?.("a.wiki");
    if (met && met !== link) {
      close();
      link = met;
      timer = setTimeout(() => open(met), 300);
    } else if (!met && link && (type === "focusin" || link !== document.activeElement)) {
      close();
    }
  }
  document.addEventListener("pointerover", meet);
  document.addEventListener("focusin", meet);
  document.addEventListener("focusout", ({ target }) => target === link && close());
  document.addEventListener("keydown", ({ key }) => key === "Escape" && close());
  document.addEventListener("scroll", () => card.isConnected && close(), true);
})();
