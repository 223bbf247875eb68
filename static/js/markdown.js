// The editor's toolbar, suggestions for [[links]], pictures by upload or paste, and settling a clash.
(() => {
  const make = (tag, properties) => {
    const { role, ariaLabel, ...rest } = properties, element = Object.assign(document.createElement(tag), rest);
    if (role) element.setAttribute("role", role);
    if (ariaLabel) element.setAttribute("aria-label", ariaLabel);
    return element;
  };

  function insert(box, text, start = box.selectionStart, end = box.selectionEnd) {
    box.focus();
    box.setSelectionRange(start, end);
    // Unlike setRangeText, this keeps the browser's own undo.
    document.execCommand("insertText", false, text);
  }

  const around = (before, after) => (box) => {
    const start = box.selectionStart, chosen = box.value.slice(start, box.selectionEnd).trimEnd();
    insert(box, before + chosen + after, start, start + chosen.length);
    box.setSelectionRange(start + before.length, start + before.length + chosen.length);
  };
  const eachLine = (mark) => (box) => {
    const start = box.value.slice(0, box.selectionStart).lastIndexOf("\n") + 1;
    insert(box, box.value.slice(start, box.selectionEnd).replace(/^/gm, mark), start);
  };
  const TOOLS = {
    Bold: around("**", "**"),
    Italic: around("*", "*"),
    Heading: eachLine("## "),
    List: eachLine("- "),
    Table: (box) => insert(box, "\n\n| Name | Note |\n| --- | --- |\n|  |  |\n", box.selectionEnd),
    Link: around("[[", "]]"),
  };

  // Save and Preview wait for the pictures that are on their way, and learn whether all arrived.
  const uploads = new Set();
  window.picturesAdded = async () => {
    let arrived = true;
    for (const sending of uploads) arrived = (await sending) && arrived;
    return arrived;
  };
  function upload(box, files, status) {
    const sending = sendPictures(box, files, status).finally(() => uploads.delete(sending));
    uploads.add(sending);
    return sending;
  }
  addEventListener("beforeunload", (event) => uploads.size && event.preventDefault());

  async function sendPictures(box, files, status) {
    let arrived = true;
    for (const file of files) {
      status.textContent = `Sending ${file.name}…`;
      const body = new FormData();
      body.set("figure", file);
      try {
        const answer = await (await window.postSigned(box.parentElement.dataset.figures, body)).json();
        status.textContent = answer.error ?? "The picture is in the text.";
        if (answer.markdown) insert(box, `\n${answer.markdown}\n`, box.selectionEnd);
        else arrived = false;
      } catch {
        arrived = false;
        status.textContent = "The picture was not added: it is too large, the server is away, or you are signed out.";
      }
    }
    return arrived;
  }

  function addToolbar(box) {
    const bar = make("div", { className: "toolbar", role: "group", ariaLabel: `Format: ${box.labels[0].textContent}` });
    const status = make("p", { className: "help", role: "status" });
    const picker = make("input", { type: "file", accept: "image/jpeg,image/png,image/webp,image/gif", multiple: true, hidden: true });
    picker.addEventListener("change", () => upload(box, [...picker.files], status).then(() => (picker.value = "")));
    for (const [textContent, tool] of Object.entries({ ...TOOLS, Picture: () => picker.click() })) {
      bar.append(make("button", { type: "button", className: "quiet small", textContent, onclick: () => tool(box) }));
    }
    for (const [name, carrier] of [["paste", "clipboardData"], ["drop", "dataTransfer"]]) {
      box.addEventListener(name, (event) => {
        const pictures = [...event[carrier].files].filter((file) => file.type.startsWith("image/"));
        // A word processor puts a picture of the text on the clipboard, beside the text itself.
        if (!pictures.length || event[carrier].types.includes("text/rtf")) return;
        event.preventDefault();
        upload(box, pictures, status);
      });
    }
    box.before(bar, picker);
    box.after(status);
  }

  function belowCaret(box) {
    const mirror = make("div", { className: "mirror", textContent: `${box.value.slice(0, box.selectionStart)}.` });
    box.after(mirror);
    const depth = Math.min(mirror.offsetHeight - box.scrollTop, box.offsetHeight);
    mirror.remove();
    return box.offsetTop + Math.max(0, depth);
  }

  function addSuggestions(box) {
    const list = make("ul", { id: `${box.id}_names`, className: "suggestions", role: "listbox", ariaLabel: "Link to", hidden: true });
    box.after(list);
    box.ariaAutoComplete = "list";
    box.setAttribute("aria-controls", list.id);
    const begun = () => box.value.slice(Math.max(0, box.selectionStart - 130), box.selectionStart).match(/(?:^|[^!])\[\[([^[\]|\n]*)$/)?.[1];

    function choose(option) {
      for (const other of list.children) other.ariaSelected = other === option;
      if (option) box.setAttribute("aria-activedescendant", option.id);
      else box.removeAttribute("aria-activedescendant");
      list.hidden = !option;
    }
    function take(option) {
      const end = box.selectionStart, closed = box.value.startsWith("]]", end);
      if (begun() !== undefined) insert(box, option.dataset.link, end - begun().length - 2, end + (closed ? 2 : 0));
      choose(null);
    }
    async function ask() {
      const q = begun();
      if (q === undefined) return choose(null);
      const answer = await fetch(`${box.parentElement.dataset.suggest}?${new URLSearchParams({ q })}`).then((reply) => reply.json()).catch(() => ({ names: [] }));
      if (q !== begun() || document.activeElement !== box) return;
      list.replaceChildren(...answer.names.map(({ name, label, link }, index) => {
        const option = make("li", { id: `${list.id}_${index}`, role: "option", textContent: name });
        option.dataset.link = link;
        option.append(make("span", { className: "help", textContent: label }));
        return option;
      }));
      list.style.top = `${belowCaret(box)}px`;
      choose(list.firstElementChild);
    }

    let pause;
    box.addEventListener("input", () => {
      clearTimeout(pause);
      pause = setTimeout(ask, 100);
      if (begun() === undefined) choose(null);
    });
    box.addEventListener("blur", () => choose(null));
    box.addEventListener("keydown", (event) => {
      if (list.hidden || event.isComposing) return;
      const options = [...list.children], at = options.findIndex((option) => option.ariaSelected === "true");
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (step) choose(options.at((at + step) % options.length));
      else if (event.key === "Enter" || event.key === "Tab") take(options[at]);
      else if (event.key === "Escape") choose(null);
      else return;
      event.preventDefault();
    });
    list.addEventListener("mousedown", (event) => {
      event.preventDefault();
      if (event.target.closest("li")) take(event.target.closest("li"));
    });
  }

  // After a clash the text holds both versions, one after the other.
  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-keep]");
    if (!button) return;
    const clash = button.closest(".clash"), box = button.form.elements[button.dataset.keep];
    const versions = [...clash.querySelectorAll("[data-keep]")].map((one) => one.value).filter(Boolean);
    const both = versions.map((words) => words.replace(/[^\w\s]/g, "\\$&")).join("\\s+");
    const [found, another] = box.value.matchAll(new RegExp(`^([ \\t]*)${both}(?=[ \\t]*$)`, "gm"));
    if (!found || another) return button.replaceWith("Tidy this one in the text itself.");
    insert(box, button.value, found.index + found[1].length, found.index + found[0].length);
    clash.remove();
  });

  function enhance() {
    for (const box of document.querySelectorAll(".writing textarea")) {
      addToolbar(box);
      addSuggestions(box);
    }
  }
  document.addEventListener("editing", enhance);
  enhance();
})();
