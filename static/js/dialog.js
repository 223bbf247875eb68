// Dialogs, results and buttons. Every form also works without this.
(() => {
  const dialog = document.getElementById("dialog");
  const body = document.getElementById("dialog-body");
  const result = document.getElementById("result");
  const on = (name, handler, capture) => document.addEventListener(name, handler, capture);

  // data-when="a=x b=" shows a field only while field a is x and field b is empty.
  function showWhatApplies() {
    for (const control of document.querySelectorAll("[data-when]")) {
      const values = new FormData(control.form);
      const holds = (test) => (values.get(test.split("=")[0]) ?? "") === test.split("=")[1];
      const field = control.closest(".field");
      field.hidden = !control.dataset.when.split(" ").every(holds) && !field.querySelector(".error");
    }
  }

  function open() {
    showWhatApplies();
    if (!dialog.open) dialog.showModal();
    const alert = body.querySelector("[role=alert]");
    const typed = "input:not([type=hidden], [type=radio], [type=checkbox]), select";
    const first = [...body.querySelectorAll(typed)].find((input) => input.offsetParent);
    // An empty box is what the form is for. One that is filled in needs only its button.
    const focus = body.querySelector("[aria-invalid=true]") ?? (first && !first.value && first.matches("input") && !alert ? first : null) ?? body.querySelector("button.primary") ?? body.querySelector("[data-close]");
    focus.focus({ preventScroll: true });
    alert?.scrollIntoView({ block: "center" });
  }

  let dismissal;
  function linger() {
    clearTimeout(dismissal);
    if (result.querySelector(".toast:not([data-stays])")) {
      dismissal = setTimeout(() => (result.matches(":hover, :focus-within") ? linger() : result.replaceChildren()), 6000);
    }
  }

  // Where the page shows the entry itself, the toast would only cover its neighbours.
  function hideEcho() {
    const toast = result.querySelector("[data-event]");
    const box = toast && document.getElementById(toast.dataset.event)?.getBoundingClientRect();
    if (box && box.top >= 0 && box.top + Math.min(box.height, 200) <= innerHeight) toast.classList.add("unseen", "echo");
  }
  document.body.addEventListener("redrawn", hideEcho);

  on("htmx:afterSwap", ({ target }) => {
    if (target === body) open();
    if (target === result) linger();
  });
  on("acted", ({ target }) => {
    // A box on the page may have been sent from the dialog that its refusal opened.
    const boxes = [...document.querySelectorAll("form[data-again]")].filter((form) => form.action === target.action);
    for (const form of [target, ...boxes]) {
      if (form.matches("[data-clears]")) form.elements.text.value = "";
      // The next tap may come before the redraw does.
      if (form.elements?.key) form.elements.key.value = crypto.getRandomValues(new Uint32Array(4)).join("-");
    }
    dialog.close();
  });
  dialog.addEventListener("close", () => {
    if (dialog.open) return;
    body.replaceChildren();
    // The button that opened it may have gone in a redraw meanwhile.
    if (document.activeElement === document.body) document.getElementById("main").focus({ preventScroll: true });
  });
  on("change", showWhatApplies);

  on("click", (event) => {
    const target = event.target;
    if (target.closest("dialog [data-close]")) {
      event.preventDefault();
      dialog.close();
    }
    if (target.closest("[data-dismiss]")) result.replaceChildren();
    const shortcut = target.closest("[data-fills] button");
    if (shortcut) {
      const input = shortcut.form.elements[shortcut.closest("[data-fills]").dataset.fills];
      input.value = shortcut.value;
      input.dispatchEvent(new Event("change", { bubbles: true }));
    }
    for (const menu of document.querySelectorAll(".menu[open]")) {
      if (!menu.firstElementChild.contains(target)) menu.open = false;
    }
  });
  on("keydown", ({ key }) => {
    if (key !== "Escape" || dialog.open) return;
    result.replaceChildren();
    for (const menu of document.querySelectorAll(".menu[open]")) menu.open = false;
  });

  // A second tap within half a second is ignored, even if a swap has put another button under it.
  let last = { at: -Infinity };
  on("click", (event) => {
    const button = event.target.closest("form[method=post] button:not([type=button])");
    if (!button) return;
    const spot = event.detail ? [event.clientX, event.clientY] : null;
    const same = button === last.button || (spot && last.spot && Math.hypot(spot[0] - last.spot[0], spot[1] - last.spot[1]) < 12);
    if (same && event.timeStamp - last.at < 500) event.preventDefault();
    else last = { at: event.timeStamp, button, spot };
  }, true);

  const FAILURES = {
    0: "The server could not be reached, so this may not have been saved. Send it again: it will count only once.",
    401: "You are signed out, so nothing was saved. Sign in in another tab, then send this again.",
    403: "That is not allowed, or this page has expired. Nothing was changed.",
    404: "That is no longer there. Nothing was changed.",
  };
  on("htmx:afterRequest", ({ detail: { elt, xhr, successful } }) => {
    if (successful || !elt.matches("a, form")) return;
    const notice = Object.assign(document.createElement("p"), { className: "notice danger failure", role: "alert" });
    const unopened = elt.matches("a") && !xhr.status && "The server could not be reached, so that did not open.";
    notice.textContent = unopened || (FAILURES[xhr.status] ?? "The server failed, and nothing was changed. Try again.");
    document.querySelector(".failure")?.remove();
    if (dialog.open) {
      (body.querySelector(".submit") ?? body.lastElementChild).before(notice);
      notice.scrollIntoView({ block: "nearest" });
    } else {
      notice.classList.add("toast");
      result.replaceChildren(notice);
      linger();
    }
  });

  // A link in a preview leads to another dialog. The first opens next time as it was left.
  let left = null;
  on("htmx:configRequest", ({ detail: { elt, verb, path, formData } }) => {
    if (verb !== "get") return;
    if (elt.closest("dialog #preview")) {
      const form = elt.closest("form");
      const hidden = (name) => form.querySelector(`[type=hidden][name="${name}"]`);
      left = { path: form.getAttribute("action"), values: [...new FormData(form)].filter(([name]) => !hidden(name)) };
    } else if (path === left?.path) {
      for (const [name, value] of left.values) formData.append(name, value);
      left = null;
    }
  });

  // Signing in again, in any tab, replaces the token that this page's forms were drawn with.
  on("htmx:configRequest", ({ detail: { parameters } }) => {
    const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/);
    if (token && parameters.csrfmiddlewaretoken) parameters.csrfmiddlewaretoken = token[1];
  });

  // A reload should not announce the last result again.
  const address = new URL(location.href);
  if (address.searchParams.has("done")) {
    address.searchParams.delete("done");
    history.replaceState(null, "", address);
  }
  showWhatApplies();
  hideEcho();
  linger();
})();
