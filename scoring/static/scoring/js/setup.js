// The new-match form: known players as taps, and a line saying who partners whom.
"use strict";

{
  const { make } = whist;
  const form = document.getElementById("setup");
  const fields = [...form.querySelectorAll(".seat > input")];
  const taps = [...form.querySelectorAll("[data-player]")];
  const count = () => Number(form.elements.count?.value ?? fields.length);
  const seats = () => fields.slice(0, count());
  const same = (a, b) => a.trim().toLowerCase() === b.trim().toLowerCase();
  const seatOf = (name) => seats().find((field) => same(field.value, name));

  // Back may fetch this page afresh. With its first key, Start finds the match already begun.
  if (!form.elements.version.value) {
    form.elements.key.value = history.state?.key ?? form.elements.key.value;
    history.replaceState({ key: form.elements.key.value }, "");
  }

  function drawLineUp() {
    const sides = Number(form.elements[`sides${count()}`].value);
    const names = seats().map((field, seat) => field.value.trim() || `Player ${seat + 1}`);
    if (form.elements.first_dealer.value >= count()) form.elements.first_dealer.value = 0;
    fields.forEach((field, seat) => {
      const row = field.parentElement;
      row.className = `${row.className.replace(/ s\d/, "")} s${seat % sides}`;
    });
    const parts = Array.from({ length: sides }, (_, side) => {
      const partners = names.filter((_, seat) => seat % sides === side);
      return [side ? " against " : "", make("b", { className: `s${side}` }, partners.join(" & "))];
    });
    const dealer = `. ${names[form.elements.first_dealer.value]} deals first.`;
    const alone = sides > 2 && sides === count();
    document.getElementById("line-up").replaceChildren(...(alone ? ["Each plays alone"] : parts.flat()), dealer);
  }

  // The rules are folded away and remembered, so the fold says what they are.
  function drawRules() {
    const chosen = [...form.querySelectorAll("#house-rules input")].flatMap((input) => {
      if (!input.value || (input.type === "radio" && !input.checked)) return [];
      if (input.type !== "radio") return [input.name === "target" ? `game at ${input.value}` : input.value];
      const words = input.nextElementSibling.firstChild.textContent.trim();
      return [input.name === "honours" ? `honours: ${words.toLowerCase()}` : words];
    });
    document.getElementById("rules-chosen").textContent = chosen.join(" · ");
  }

  // The names and rules chosen so far go along to the cut, which brings them back.
  function drawCutLink() {
    const chosen = new URLSearchParams(new FormData(form));
    const waiting = chosen.getAll("sitting_out").filter((name) => !seatOf(name));
    waiting.forEach((name, at) => chosen.set(`player${count() + at + 1}`, name));
    chosen.set("count", count() + waiting.length);
    const follows = new URLSearchParams(location.search).get("follows");
    if (follows) chosen.set("follows", follows);
    for (const name of ["csrfmiddlewaretoken", "key", "version", "club", "sitting_out"]) chosen.delete(name);
    const cut = document.getElementById("cut");
    if (cut) cut.search = chosen;
  }

  function draw() {
    drawCutLink();
    drawLineUp();
    drawRules();
    for (const tap of taps) tap.setAttribute("aria-pressed", Boolean(seatOf(tap.dataset.player)));
  }

  form.addEventListener("click", ({ target }) => {
    const name = target.dataset.player;
    if (name) {
      const seated = seatOf(name);
      // At a full table of Scotch Whist, one more tap pulls up another chair.
      if (!seated && !seatOf("") && count() < fields.length) form.elements.count.value = count() + 1;
      const field = seated ?? seatOf("") ?? null;
      if (field) field.value = seated ? "" : name;
    } else if (target.id === "same-again") {
      const names = JSON.parse(document.getElementById("last-names").textContent);
      if (form.elements.count) form.elements.count.value = names.length;
      fields.forEach((field, seat) => (field.value = names[seat] ?? ""));
    } else {
      return;
    }
    form.dispatchEvent(new Event("input"));
  });
  form.addEventListener("keydown", (event) => {
    const blank = seatOf("");
    if (event.key !== "Enter" || event.isComposing || !fields.includes(event.target) || !blank) return;
    event.preventDefault();
    blank.focus();
  });
  form.addEventListener("input", draw);
  addEventListener("pageshow", draw);
  draw();
}
