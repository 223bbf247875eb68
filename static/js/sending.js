// One intention has one effect, however a button is tapped and whatever becomes of the reply.
(() => {
  const on = (name, handler, capture) => document.addEventListener(name, handler, capture);
  const isAction = (element) => element.matches("form[hx-post]");

  // The second half of a double click is ignored, even if a swap has put another button under it.
  // Safari does not count taps in `detail`, and no browser counts presses of Enter.
  let last = { at: -Infinity }, finger = false;
  on("pointerdown", ({ pointerType }) => (finger = pointerType !== "mouse"), true);
  on("click", (event) => {
    const button = event.target.closest("a, button");
    if (!button) return;
    const near = Math.hypot(event.clientX - last.x, event.clientY - last.y) < 24;
    const again = event.detail ? event.detail > 1 || (finger && near) : button === last.button;
    const sends = button.matches("form[method=post] button:not([type=button])") && !button.closest(".stepper");
    if (sends && again && event.timeStamp - last.at < 500) event.preventDefault();
    else last = { at: event.timeStamp, button, x: event.clientX, y: event.clientY };
  }, true);

  // A form that awaits its answer is not sent again. A counter's taps wait their turn.
  const waiting = new WeakMap();
  on("submit", (event) => {
    const form = event.target;
    if (!isAction(form) || !form.matches(".htmx-request")) return;
    event.preventDefault();
    event.stopPropagation();
    if (form.closest(".stepper")) waiting.set(form, (waiting.get(form) ?? 0) + 1);
  }, true);

  // A form that leaves the page shows that it is working. No event tells of Stop, so it may soon be sent again.
  let left = { at: -Infinity };
  addEventListener("submit", (event) => {
    const form = event.target;
    if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
    if (form === left.form && event.timeStamp - left.at < 5000) return event.preventDefault();
    left = { form, at: event.timeStamp };
    (event.submitter ?? form).setAttribute("aria-busy", "true");
  });
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    left = { at: -Infinity };
    for (const busy of document.querySelectorAll("[aria-busy]")) busy.removeAttribute("aria-busy");
  });

  // A redraw gives every form a new key, so the keys that await an answer are kept here, by what they ask for.
  const unanswered = new Map(), asked = new WeakMap();
  const DRAWN_ANEW = ["csrfmiddlewaretoken", "key", "clock", "next"];
  on("htmx:configRequest", ({ detail: { elt, path, formData } }) => {
    if (!isAction(elt) || !formData.has("key")) return;
    const intention = JSON.stringify([path, [...formData].filter(([name]) => !DRAWN_ANEW.includes(name))]);
    if (!unanswered.has(intention)) unanswered.set(intention, [...formData].filter(([name]) => name === "key" || name === "clock"));
    for (const [name, value] of unanswered.get(intention)) formData.set(name, value);
    asked.set(elt, intention);
  });

  // The next tap may come before the redraw does.
  on("acted", ({ target, detail }) => {
    // A box on the page may have been sent from the dialog that its refusal opened.
    const boxes = [...document.querySelectorAll("form[data-again]")].filter((form) => form.action === target.action);
    for (const form of [target, ...boxes]) {
      if (form.matches("[data-clears]")) form.elements.text.value = "";
      if (form.elements?.key) form.elements.key.value = crypto.getRandomValues(new Uint32Array(4)).join("-");
      if (form.elements?.clock) form.elements.clock.value = detail.clock;
    }
  });

  const REFUSALS = {
    401: "You are signed out, so nothing was saved. Sign in in another tab, then send this again.",
    403: "That is not allowed, or this page has expired. Nothing was changed.",
    404: "That is no longer there. Nothing was changed.",
  };
  // A proxy's error, like silence, may come after the server has saved.
  const isUncertain = (status) => !status || status >= 500;
  function failure(element, status) {
    if (!isUncertain(status)) return REFUSALS[status] ?? "The server turned that down. Nothing was changed.";
    const cause = status ? "The server failed" : "The server could not be reached";
    return element.matches("a") ? `${cause}, so that did not open.` : `${cause}, so this may not have been saved. Send it again: it will count only once.`;
  }

  on("htmx:afterRequest", ({ detail: { requestConfig: { elt }, xhr, successful } }) => {
    const taps = waiting.get(elt) ?? 0;
    waiting.delete(elt);
    // A refusal at the door, such as being signed out, says nothing of an earlier try.
    if (successful) unanswered.delete(asked.get(elt));
    if (taps && xhr.getResponseHeader("HX-Trigger")) {
      waiting.set(elt, taps - 1);
      queueMicrotask(() => htmx.trigger(elt, "submit"));
    } else if (!successful && elt.matches("a, form")) {
      const unsent = taps ? ` ${taps === 1 ? "The tap after it was" : `The ${taps} taps after it were`} not sent.` : "";
      htmx.trigger(document.body, "failed", { text: failure(elt, xhr.status) + unsent });
    }
  });

  // Signing in again, in any tab, replaces the token that this page's forms were drawn with.
  on("htmx:configRequest", ({ detail: { parameters } }) => {
    const token = document.cookie.match(`(?:^|; )${document.documentElement.dataset.csrfCookie}=(\\w+)`);
    if (token && parameters.csrfmiddlewaretoken) parameters.csrfmiddlewaretoken = token[1];
  });
})();
