// A deal that is still being played, kept in the browser until the outbox takes it.
"use strict";

whist.draft = (() => {
  const tool = document.querySelector("[data-draft]");
  const name = `whist.draft.${tool.dataset.draft}`;
  let handedOver = false;

  // The page's place in history holds a copy, which survives a reload where storage is refused.
  function read() {
    try {
      return JSON.parse(localStorage.getItem(name)) ?? (history.state?.unstored || null);
    } catch {
      return history.state?.unstored ?? null;
    }
  }

  // `rows` is the length of the sheet. The table offers to carry on only until the sheet is longer.
  function write(value) {
    if (handedOver) return;
    try {
      if (value) localStorage.setItem(name, JSON.stringify({ ...value, rows: Number(tool.dataset.rows) }));
      else localStorage.removeItem(name);
      if (history.state?.unstored) history.replaceState(null, "");
    } catch {
      history.replaceState({ unstored: value }, "");
    }
  }

  document.addEventListener("outbox:entered", ({ detail: { form } }) => {
    if (!tool.contains(form)) return;
    write(null);
    handedOver = tool.hidden = true;
    history.replaceState(null, "", location.pathname);
    Object.assign(document.getElementById("handed-over"), { hidden: false }).focus();
  });
  // Back can bring the page out of memory, with a deal that has since been saved.
  addEventListener("pageshow", (event) => event.persisted && location.reload());

  return { read, write };
})();
