// What both pads share: taps survive a live update, and a double tap counts once.
"use strict";

{
  const REST = 700;
  const desk = document.getElementById("desk");
  const entry = () => document.getElementById("entry");
  const status = document.getElementById("status");
  let resting = null;
  let savedWords = null;

  const differs = (field) =>
    field.type === "radio" || field.type === "checkbox"
      ? field.checked !== field.defaultChecked && field.value !== ""
      : field.type !== "hidden" && "defaultValue" in field && field.value !== field.defaultValue;

  function touched() {
    const form = entry();
    return Boolean(form) && ("touched" in form.dataset || [...form.elements].some(differs));
  }

  function fill(fields) {
    const form = entry();
    if (!form) return;
    for (const field of form.elements) {
      const at = fields.findIndex(([name, value]) => name === field.name && (!field.type.match(/radio|check/) || value === field.value));
      if (field.type.match(/radio|check/)) field.checked = at >= 0;
      else if (field.type.match(/text|number/)) field.value = fields[at]?.[1] ?? "";
      // Tick boxes can share a value, and each use of it ticks one.
      if (at >= 0 && field.type === "checkbox") fields = fields.filter((_, index) => index !== at);
    }
    delete form.dataset.touched;
    // A page drawn with a refused entry in it has that entry as its defaults.
    if (!fields.length && status) {
      for (const field of form.elements) {
        if (field.type.match(/radio|check/)) field.defaultChecked = false;
        else if (field.type.match(/text|number/)) field.defaultValue = "";
      }
    }
    whist.tell("pad:filled");
  }

  function clear() {
    fill([]);
    whist.showLatest?.();
  }

  function rest(on) {
    document.body.classList.toggle("resting", on);
    desk.setAttribute("aria-disabled", on);
    clearTimeout(resting);
    resting = on ? setTimeout(rest, REST, false) : null;
  }

  whist.pad = { touched, clear };

  // Pointers are stopped by the style sheet; this stops a held or repeated key.
  desk.addEventListener("submit", (event) => resting && event.preventDefault());

  // Enter in a figure under "More" means the button that stands with it.
  desk.addEventListener("keydown", ({ key, target }) => {
    if (key === "Enter" && target.type === "number") target.closest("details").querySelector("button").click();
  });

  // An optional choice is taken back by tapping it again.
  const chosen = new WeakSet();
  const remember = () => {
    for (const radio of desk.querySelectorAll("[data-optional]")) chosen[radio.checked ? "add" : "delete"](radio);
  };
  desk.addEventListener("click", ({ target }) => {
    if (!target.matches("input")) return;
    if (chosen.has(target)) target.checked = false;
    remember();
    // A revoke is saved by a tap on the pad, which the open folds have pushed down.
    if (target.name === "revoke") entry().scrollIntoView({ block: "nearest" });
  });
  remember();
  document.addEventListener("pad:filled", remember);

  document.addEventListener("outbox:entered", ({ detail: { form } }) => {
    rest(true);
    if (form !== entry()) return;
    fill([]);
    if (document.getElementById("more").contains(document.activeElement)) status.focus();
    for (const fold of desk.querySelectorAll("details")) fold.open = false;
    scrollTo(0, 0);
  });
  document.addEventListener("outbox:settled", () => rest(true));

  document.addEventListener("outbox:mend", ({ detail: item }) => {
    fill(item.fields);
    const { kind } = Object.fromEntries(item.fields);
    for (const fold of desk.querySelectorAll("#more, #more details")) {
      const fields = [...fold.querySelectorAll("input, textarea, button")];
      fold.open = fields.some((field) => differs(field) || (field.name === "kind" && field.value === kind));
    }
  });

  // The server's words say "Saved", which must not stand beside an entry that is not.
  document.addEventListener("outbox:drawn", ({ detail: { waiting, overdue } }) => {
    if (!status) return;
    const undo = document.getElementById("undo");
    if (waiting) {
      savedWords ??= [...status.childNodes];
      const words = overdue ? "Waiting to be saved" : "Saving…";
      if (status.textContent !== words) status.textContent = words;
      undo?.removeAttribute("aria-disabled");
    } else if (savedWords) {
      status.replaceChildren(...savedWords);
      savedWords = null;
    }
  });
  document.addEventListener("live:shown", () => {
    savedWords = null;
    whist.tell("outbox:changed");
  });

  function offerDrafts() {
    for (const old of desk.querySelectorAll(".carry")) old.remove();
    for (const { href, text, dataset, parentNode } of desk.querySelectorAll("[data-kept]")) {
      try {
        if (JSON.parse(localStorage.getItem(`whist.draft.${dataset.kept}`)).rows >= parentNode.dataset.rows)
          desk.prepend(whist.make("a", { href, className: "button carry" }, `Carry on: ${text.toLowerCase()}`));
      } catch {}
    }
  }
  offerDrafts();
  addEventListener("pageshow", offerDrafts);
  document.addEventListener("live:shown", offerDrafts);

  document.addEventListener("htmx:oobBeforeSwap", (event) => {
    const { target, fragment } = event.detail;
    if (!("pad" in target.dataset)) return;
    event.detail.shouldSwap = !touched();
    for (const fold of [target, ...target.querySelectorAll("details")]) {
      if (fold.open) fragment.querySelector(`#${fold.id}`)?.setAttribute("open", "");
    }
  });
}
