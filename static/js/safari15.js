// What Safari 15 lacks, and these scripts or htmx use. Newer browsers keep their own.
(() => {
  if (!Array.prototype.at) {
    Object.defineProperty(Array.prototype, "at", {
      value(index) { return this[index < 0 ? this.length + index : index]; },
      writable: true,
      configurable: true,
    });
  }

  AbortSignal.timeout ??= (milliseconds) => {
    const controller = new AbortController();
    setTimeout(() => controller.abort(), milliseconds);
    return controller.signal;
  };

  HTMLFormElement.prototype.requestSubmit ??= function (submitter) {
    if (submitter) return submitter.click();
    const button = this.appendChild(Object.assign(document.createElement("button"), { hidden: true }));
    button.click();
    button.remove();
  };

  // Enter in a field clicks the form's first button, so a click always comes first.
  let clicked = null;
  addEventListener("click", ({ target }) => (clicked = target.closest("button")), true);
  addEventListener("submit", (event) => {
    if (!event.submitter && clicked?.form === event.target) Object.defineProperty(event, "submitter", { value: clicked });
  }, true);

  const dialog = document.getElementById("dialog");
  if (dialog.showModal) return;
  let opener;
  dialog.classList.add("imitated");
  dialog.setAttribute("role", "dialog");
  dialog.setAttribute("aria-modal", "true");
  Object.defineProperty(dialog, "open", { get: () => dialog.hasAttribute("open") });
  dialog.showModal = () => {
    opener = document.activeElement;
    dialog.setAttribute("open", "");
  };
  dialog.close = () => {
    if (!dialog.open) return;
    dialog.removeAttribute("open");
    opener.focus({ preventScroll: true });
    setTimeout(() => dialog.dispatchEvent(new Event("close")));
  };
  addEventListener("keydown", ({ key }) => key === "Escape" && dialog.close());
  addEventListener("focusin", ({ target }) => {
    if (dialog.open && !dialog.contains(target)) dialog.querySelector("[data-close]").focus();
  });
  addEventListener("click", (event) => {
    if (!dialog.open || dialog.contains(event.target)) return;
    event.preventDefault();
    event.stopPropagation();
  }, true);
})();
