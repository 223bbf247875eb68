// What the GM shows the table. The poll says when there is something; it never takes the focus.
(() => {
  const seen = document.getElementById("seen"), address = document.currentScript.dataset.shown;
  if (!seen || location.pathname === address) return;
  const card = Object.assign(document.createElement("aside"), { id: "shown", className: "no-print", hidden: true });
  const voice = Object.assign(document.createElement("p"), { className: "unseen" });
  card.setAttribute("aria-label", "On show");
  voice.setAttribute("aria-live", "polite");
  document.body.append(card, voice);

  // "12 met" or "12 away", so that the next page does not bring the same thing up again.
  let memory = "";
  try { memory = sessionStorage.getItem(address) ?? ""; } catch { /* Storage is switched off. */ }
  function remember(state) {
    memory = state;
    try { sessionStorage.setItem(address, state); } catch { /* As above. */ }
  }

  const isTyping = () => document.activeElement.matches("textarea, select, input:not([type=checkbox], [type=radio])") || document.querySelector("dialog[open]");
  function clear() {
    if (card.contains(document.activeElement)) document.getElementById("main").focus({ preventScroll: true });
    card.hidden = true;
    card.replaceChildren();
  }

  // Folded, it lies at the foot of the screen, unless it would cover what is being typed there.
  function place() {
    card.classList.toggle("folded", !card.querySelector("details")?.open);
    card.classList.remove("aloft");
    if (card.hidden || !isTyping()) return;
    const field = document.activeElement.getBoundingClientRect(), own = card.getBoundingClientRect();
    card.classList.toggle("aloft", field.bottom > own.top && field.top < own.bottom && field.left < own.right);
  }
  card.addEventListener("toggle", place, true);
  document.addEventListener("input", place);

  let number = "", drawn = "";
  async function draw(state) {
    drawn = state;
    [number] = state.split(" ");
    if (!number || memory === `${number} away`) return clear();
    try {
      const response = await fetch(address, { headers: { "X-Redraw": "1" } });
      if (!response.ok || response.redirected) throw new Error(response.status);
      const html = await response.text();
      if (drawn !== state || memory === `${number} away`) return;
      if (!html) return clear();
      const wasOpen = card.querySelector("details")?.open, isNew = memory !== `${number} met`;
      Idiomorph.morph(card, html, { morphStyle: "innerHTML" });
      htmx.process(card);
      // It arrives folded for the GM, and for someone who is in the middle of something.
      card.querySelector("details").open = isNew ? !isTyping() && !card.querySelector("form") : Boolean(wasOpen);
      card.hidden = false;
      place();
      if (isNew) voice.textContent = card.querySelector("summary").textContent;
      remember(`${number} met`);
    } catch {
      drawn = "";
    }
  }

  seen.addEventListener("htmx:afterRequest", ({ detail: { xhr, successful } }) => {
    const state = xhr.getResponseHeader("X-Showing") ?? "";
    if (successful && (state !== drawn || !state)) draw(state);
  });
  card.addEventListener("htmx:afterRequest", ({ detail: { successful } }) => successful && clear());
  card.addEventListener("click", ({ target }) => {
    if (!target.closest("[data-put-away]")) return;
    remember(`${number} away`);
    clear();
  });
})();
