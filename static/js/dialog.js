// Dialogs, results and buttons. Every form also works without this.
(() => {
  const dialog = document.getElementById("dialog");
  const body = document.getElementById("dialog-body");
  const result = document.getElementById("result");
  const on = (name, handler, capture) => document.addEventListener(name, handler, capture);

  // data-when="a=x|y b=" shows a field only while field a is x or y, and field b is empty.
  function showWhatApplies() {
    for (const control of document.querySelectorAll("[data-when]")) {
      const values = new FormData(control.form);
      const holds = (test) => test.split("=")[1].split("|").includes(values.get(test.split("=")[0]) ?? "");
      const field = control.closest(".field");
      field.hidden = !control.dataset.when.split(" ").every(holds) && !field.querySelector(".error");
    }
  }

  // Ticking a box clears the others with the same data-one-of.
  on("change", ({ target }) => {
    if (!target.dataset?.oneOf) return;
    for (const box of target.form.querySelectorAll("[data-one-of]")) {
      if (box !== target && box.dataset.oneOf === target.dataset.oneOf) box.checked = false;
    }
  });

  // A refused form may be longer than the screen, with its error anywhere in it.
  function showError(scope) {
    const error = scope.querySelector("form :is([role=alert], .error, .errorlist):not([hidden], :empty), .notice.danger[role=alert]:not([hidden])");
    for (let fold = error?.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
    scope.querySelector("[aria-invalid=true]")?.focus({ preventScroll: true });
    error?.scrollIntoView({ block: "center" });
  }

  function open() {
    showWhatApplies();
    if (!dialog.open) dialog.showModal();
    const alert = body.querySelector("[role=alert]");
    const typed = "input:not([type=hidden], [type=radio], [type=checkbox]), select";
    const first = [...body.querySelectorAll(typed)].find((input) => input.offsetParent);
    // An empty box is what the form is for. One that is filled in needs only its button.
    const focus = (first && !first.value && first.matches("input") && !alert ? first : null) ?? body.querySelector("button.primary") ?? body.querySelector("[data-close]");
    focus.focus({ preventScroll: true });
    showError(body);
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
    if (!toast) return;
    const floor = innerHeight - (parseFloat(getComputedStyle(result).bottom) || 0);
    for (const entry of document.querySelectorAll(`#${toast.dataset.event}, [data-tells="${toast.dataset.event}"]`)) {
      const { top, height } = entry.getBoundingClientRect();
      // An offer, such as a hero point, comes last in its entry and must be in view.
      const needed = entry.querySelector(".offers") ? height : Math.min(height, 200);
      if (height && top >= 0 && top + needed <= floor) toast.classList.add("unseen", "echo");
    }
  }
  document.body.addEventListener("redrawn", hideEcho);

  on("htmx:afterSwap", ({ target }) => {
    if (target === body) open();
    if (target === result) linger();
    // New matches may come with another one chosen.
    if (target.matches(".picker")) target.dispatchEvent(new Event("change", { bubbles: true }));
  });
  on("acted", () => dialog.close());
  dialog.addEventListener("close", () => {
    if (dialog.open) return;
    body.replaceChildren();
    // The button that opened it may have gone in a redraw meanwhile.
    if (document.activeElement === document.body) document.getElementById("main").focus({ preventScroll: true });
  });
  // A box tells of a change only when it is left, which would move the button from under the click that leaves it.
  on("input", showWhatApplies);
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

  on("failed", ({ detail: { text } }) => {
    const notice = Object.assign(document.createElement("p"), { className: "notice danger failure", textContent: text });
    notice.setAttribute("role", "alert");
    document.querySelector(".notice.failure")?.remove();
    if (dialog.open) {
      (body.querySelector(".submit") ?? body.lastElementChild).before(notice);
      notice.scrollIntoView({ block: "nearest" });
    } else {
      notice.classList.add("toast");
      notice.dataset.stays = notice.dataset.dismiss = "";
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

  // A reload should not announce the last result again.
  const address = new URL(location.href);
  if (address.searchParams.has("done")) {
    address.searchParams.delete("done");
    history.replaceState(null, "", address);
  }
  showWhatApplies();
  if (document.querySelector("main form .error, main form .notice.danger:not([hidden]), main form .errorlist")) showError(document.getElementById("main"));
  hideEcho();
  linger();
})();
