// Trick by trick. It counts taps and looks everything else up in the server's tables.
"use strict";

{
  // No trick is played this quickly, so a second tap so soon is a slip of the finger.
  const REST = 350;
  const part = (id) => document.getElementById(id);
  const buttons = (id) => [...(part(id)?.querySelectorAll("button") ?? [])];
  const form = part("tally");
  const tables = JSON.parse(part("tables").textContent);
  const options = [...form.querySelectorAll("[data-key]")];
  const version = form.elements.version.value;
  // A draft is no use once the match has another number of seats or sides.
  const shape = `${tables.seats.length}/${tables.sides.length}`;
  const ranks = Object.keys(tables.catches);
  // `winners` has a seat for each trick, and `fell` has the index of the trick that held each honour.
  const blank = () => ({ shape, version, winners: [], fell: {}, chosen: null });
  const stored = whist.draft.read();
  let deal = stored?.shape === shape ? stored : blank();

  const sideOf = (trick) => tables.seats[deal.winners[trick]].side;
  const over = () => deal.winners.length === tables.tricks.length;
  const missing = () => ranks.filter((rank) => !(rank in deal.fell));
  const hasRoom = (trick) => Object.values(deal.fell).filter((held) => held === trick).length < tables.cardsInTrick;
  const roomFor = (side) => deal.winners.findIndex((_, trick) => sideOf(trick) === side && hasRoom(trick));
  const honoursCount = (given) => Boolean(part("holdings")) && !tables.withoutHonours.includes(given.trump ?? tables.trump);
  const disable = (button, off) => button.setAttribute("aria-disabled", off);
  const optionName = (input) => `${input.dataset.key}=${input.value}`;

  // Each side's tricks at each count.
  function piles() {
    const counts = Array.from({ length: tables.counts }, () => tables.sides.map(() => 0));
    deal.winners.forEach((_, trick) => counts[tables.tricks[trick].count][sideOf(trick)]++);
    return counts;
  }

  function chosen() {
    const given = {};
    for (const { type, checked, value, dataset: { key } } of options) {
      if (checked && value) given[key] = type === "radio" ? JSON.parse(value) : [...(given[key] ?? []), JSON.parse(value)];
    }
    if (!honoursCount(given)) delete given.honours;
    return given;
  }

  function entry() {
    const counts = piles();
    const caught = Object.fromEntries(ranks.map((rank) => [rank, sideOf(deal.fell[rank])]));
    return { tricks: counts.length > 1 ? counts : counts[0], ...(ranks.length && { caught }) };
  }

  function drawTurn() {
    const played = deal.winners.length;
    const leader = deal.winners[played - 1] ?? tables.seats[chosen().dealer ?? tables.dealer].left;
    const pickUp = tables.tricks[played]?.before ?? "";
    part("turn").textContent = over() ? `All ${played} tricks are in` : `Trick ${played + 1} of ${tables.tricks.length}`;
    part("leader").replaceChildren(
      ...(pickUp ? [whist.make("mark", {}, pickUp), " "] : []),
      over() ? `${tables.seats[leader].name} took the last` : `${tables.seats[leader].name} leads`,
    );
    part("winners").hidden = over();
    part("ending").hidden = !over() || missing().length > 0;
    disable(part("back"), !played);
  }

  function drawCatches() {
    const last = deal.winners.length - 1;
    const taker = tables.seats[deal.winners[last]]?.name;
    const asked = over() && missing()[0];
    part("catches").firstElementChild.textContent = taker ? `Trump honours in ${taker}’s trick ${last + 1}?` : "Tap the winner, then any trump honour in the trick";
    for (const button of buttons("catches")) {
      const trick = deal.fell[button.value];
      const caught = trick !== undefined;
      button.className = caught ? `s${sideOf(trick)}` : "";
      button.setAttribute("aria-pressed", caught);
      button.lastElementChild.textContent = caught ? tables.seats[deal.winners[trick]].name : `${tables.catches[button.value]} pts`;
      disable(button, !caught && (!taker || !hasRoom(last)));
      if (button.value === asked) part("missing").firstElementChild.textContent = `Who caught the ${button.dataset.name}?`;
    }
    part("missing").hidden = !asked;
    for (const button of buttons("missing")) button.hidden = roomFor(Number(button.value)) < 0;
  }

  function drawPiles() {
    const counts = piles();
    const now = counts[tables.tricks[Math.max(0, deal.winners.length - 1)].count];
    const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
    [...part("piles").children].forEach((item, side) => {
      const tricks = sum(counts.map((count) => count[side]));
      const caught = ranks.filter((rank) => rank in deal.fell && sideOf(deal.fell[rank]) === side);
      const points = sum([...counts.map((count) => tables.worths[count[side]].points), ...caught.map((rank) => tables.catches[rank])]);
      item.querySelector("[data-count]").replaceChildren(whist.make("span", { className: "figure" }, tricks), tricks === 1 ? " trick" : " tricks");
      item.lastElementChild.textContent = tables.worths[now[side]].words + (ranks.length && points ? ` · +${points}` : "");
    });
  }

  function draw() {
    const focused = document.activeElement;
    form.elements.version.value = deal.version;
    part("changed").hidden = deal.version === version;
    drawTurn();
    if (ranks.length) drawCatches();
    if (part("holdings")) {
      part("holdings").hidden = !honoursCount(chosen());
      part("unanswered").hidden = true;
    }
    drawPiles();
    if (form.contains(focused) && focused.closest("[hidden]")) part("turn").focus();
  }

  function change() {
    deal.chosen = options.filter((input) => input.checked).map(optionName);
    whist.draft.write(deal.winners.length ? deal : null);
    draw();
  }

  function restore() {
    for (const input of options) input.checked = deal.chosen?.includes(optionName(input)) ?? input.defaultChecked;
  }

  function onTap(button, act) {
    button.addEventListener("click", () => {
      if (button.getAttribute("aria-disabled") === "true") return;
      act(button.value);
      change();
    });
  }

  for (const button of buttons("winners")) {
    onTap(button, (seat) => {
      if (!over()) deal.winners.push(Number(seat));
      disable(button, true);
      setTimeout(disable, REST, button, false);
    });
  }
  for (const button of buttons("catches")) {
    onTap(button, (rank) => (rank in deal.fell ? delete deal.fell[rank] : (deal.fell[rank] = deal.winners.length - 1)));
  }
  for (const button of buttons("missing")) onTap(button, (side) => (deal.fell[missing()[0]] = roomFor(Number(side))));
  onTap(part("back"), () => {
    deal.winners.pop();
    for (const rank of ranks) if (deal.fell[rank] === deal.winners.length) delete deal.fell[rank];
  });
  onTap(part("clear"), () => {
    deal = blank();
    restore();
    part("clear").closest("details").open = false;
    part("turn").focus();
  });
  form.addEventListener("change", change);
  form.addEventListener("submit", (event) => {
    const whole = event.submitter?.dataset.entry;
    if (!whole && part("ending").hidden) return event.preventDefault();
    if (!whole && honoursCount(chosen()) && !chosen().honours) {
      part("unanswered").hidden = false;
      part("holdings").querySelector("input").focus({ preventScroll: true });
      return event.preventDefault();
    }
    form.elements.written.value = JSON.stringify({ ...chosen(), ...(whole ? JSON.parse(whole) : entry()) });
  });
  restore();
  draw();
}
