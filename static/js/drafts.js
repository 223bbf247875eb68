// Keeps what is typed in form#editor in this browser until the server says that it is saved.
(() => {
  const editor = () => document.getElementById("editor");
  // The server makes the key from the account and the text, so another account finds no draft.
  const key = editor().dataset.draft && `draft:${editor().dataset.draft}`;
  const fields = (form) => [...form.elements].filter((field) => field.name && field.name !== "csrfmiddlewaretoken" && !field.matches("button, [type=file]"));
  const isTick = (field) => field.matches("[type=checkbox], [type=radio]");
  const read = () => fields(editor()).filter((field) => !isTick(field) || field.checked).map((field) => [field.name, field.value]);
  const typed = (values) => JSON.stringify(values.filter(([name]) => !["key", "base", "months"].includes(name)));

  // The server keeps UTC, and a game night may end on either side of its midnight.
  if (editor().dataset.played) {
    const played = new Date(editor().dataset.played);
    editor().elements.played_on.valueAsNumber = played - played.getTimezoneOffset() * 60000;
  }
  const drawn = typed(read());
  let saved = false, kept = true;

  // One editor may have several drafts, newest last, each under the key of the form that it began in.
  const ANOTHER = "another";
  const id = () => editor().elements.key.value;
  const drafts = () => new Map(JSON.parse(localStorage.getItem(key)));
  function store(values) {
    const all = drafts();
    all.delete(id());
    if (values) all.set(id(), values);
    if (all.size) localStorage.setItem(key, JSON.stringify([...all]));
    else localStorage.removeItem(key);
    // A tab that is reloaded goes back to its own.
    sessionStorage.setItem(key, id());
  }

  function keep() {
    if (!key || saved) return;
    const values = read();
    try {
      store(typed(values) === drawn ? null : values);
      kept = true;
    } catch {
      kept = false;
    }
  }

  function forget() {
    saved = true;
    try { store(null); } catch { /* A browser that refuses storage holds no draft. */ }
  }

  function restore() {
    let values, isOwn;
    try {
      const own = sessionStorage.getItem(key);
      if (own === ANOTHER) return sessionStorage.removeItem(key);
      isOwn = drafts().has(own);
      values = drafts().get(own) ?? [...drafts().values()].pop();
    } catch {
      return;
    }
    if (!values || typed(values) === drawn) return;
    const fresh = id();
    for (const field of fields(editor())) {
      const own = values.filter(([name]) => name === field.name).map(([, value]) => value);
      if (isTick(field)) field.checked = own.includes(field.value);
      else if (own.length) field.value = own[0];
    }
    // The server takes a second save under one key as a retry of the first, which another tab's is not.
    if (!isOwn && JSON.parse(editor().elements.base.value || "null")) {
      store(null);
      editor().elements.key.value = fresh;
    }
    editor().querySelector("[data-restored]").hidden = false;
    editor().dispatchEvent(new Event("change", { bubbles: true }));
  }

  const UNSURE = "This may not have been saved. Saving again is safe.";
  function fail(text, link, href = location.href) {
    const notice = editor().querySelector("[data-failure]");
    notice.textContent = `${text.endsWith(UNSURE) ? "" : "Not saved. "}${text} ${kept && key ? "Your text is kept in this browser." : "Keep this page open, or copy your text."} `;
    if (link) notice.append(Object.assign(document.createElement("a"), { href, target: "_blank", textContent: link }));
    notice.hidden = false;
  }

  function show(page, sent) {
    const old = editor(), fresh = page.getElementById("editor");
    // Keep the files that were chosen, and whatever was typed while the answer was on its way.
    for (const field of old.elements) {
      const twin = fresh.elements[field.name];
      if (field.type === "file" && twin && !twin.hasAttribute("aria-invalid")) twin.files = field.files;
      if (field.type === "textarea" && field.value !== sent.get(field.name)) {
        twin.value = field.value;
        fresh.elements.base.value = old.elements.base.value;
      }
    }
    old.replaceWith(fresh);
    for (const name of ["editing", "change"]) fresh.dispatchEvent(new Event(name, { bubbles: true }));
    const trouble = fresh.querySelector("[aria-invalid=true], [role=alert]:not([hidden])") ?? fresh.querySelector("#preview");
    if (trouble.tabIndex < 0) trouble.tabIndex = -1;
    trouble.focus({ preventScroll: true });
    trouble.scrollIntoView({ block: trouble.id === "preview" ? "start" : "center" });
  }

  const FAILURES = {
    400: "That is more than the server takes at once.",
    403: "That is not allowed, or this page has expired.",
    413: "That is more than the server takes at once.",
  };
  async function send(form, submitter) {
    if (!(await window.picturesAdded())) return fail("A picture could not be added. Add it again, or save without it.");
    const body = new FormData(form), sent = typed(read());
    if (submitter?.name) body.set(submitter.name, submitter.value);
    const tooLong = [...form.querySelectorAll("textarea")].find((box) => box.value.length > 2 * box.dataset.longest);
    if (tooLong) return fail(`${tooLong.labels[0].textContent} may have ${Number(tooLong.dataset.longest).toLocaleString("en")} characters.`);
    const response = await window.postSigned(form.getAttribute("action") ?? location.href, body);
    if (response.type === "opaqueredirect" || response.status === 401) return fail("You are signed out.", "Sign in in a new tab, then save again.");
    if (response.status === 404) return fail("This is no longer there for you.", "If it is in the bin, restore it in a new tab, then save again.", form.querySelector("[data-bin]").dataset.bin);
    if (!response.ok) return fail(FAILURES[response.status] ?? `The server failed. ${UNSURE}`);
    if (!response.headers.get("Content-Type").includes("json")) return show(new DOMParser().parseFromString(await response.text(), "text/html"), body);
    const next = (await response.json()).saved;
    // Words typed since Save was pressed stay behind as a draft.
    if (typed(read()) === sent) forget();
    location.assign(next);
  }

  // Signing in again, in any tab, replaces the token that the form was drawn with.
  window.postSigned = (url, body) => {
    body.set("csrfmiddlewaretoken", document.cookie.match(`(?:^|; )${document.documentElement.dataset.csrfCookie}=(\\w+)`)?.[1] ?? editor().elements.csrfmiddlewaretoken.value);
    return fetch(url, { method: "POST", body, redirect: "manual", headers: { "X-Editor": "1" }, signal: AbortSignal.timeout(120000) });
  };

  let sending = false;
  document.addEventListener("submit", async (event) => {
    if (event.target !== editor()) return;
    event.preventDefault();
    if (sending) return;
    sending = true;
    editor().setAttribute("aria-busy", "true");
    keep();
    try {
      await send(event.target, event.submitter);
    } catch {
      fail(`The server could not be reached. ${UNSURE}`);
    } finally {
      sending = false;
      editor().removeAttribute("aria-busy");
    }
  });
  for (const name of ["input", "change"]) document.addEventListener(name, ({ target }) => editor().contains(target) && keep());
  document.addEventListener("click", ({ target }) => {
    if (target.closest("[data-discard]")) forget();
    else if (target.closest("[data-another]")) sessionStorage.setItem(key, ANOTHER);
    else return;
    location.replace(location.href.split("#")[0]);
  });
  addEventListener("beforeunload", (event) => kept || saved || event.preventDefault());
  if (key) restore();
})();
