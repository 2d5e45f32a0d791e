// Takes forms marked data-outbox into the outbox, and shows what is waiting or needs an answer.
"use strict";

{
  const { outbox, make } = whist;
  const TICKET = ["csrfmiddlewaretoken", "key", "version", "after"];
  // A save that is quicker than this never shows as waiting, so the page does not jump.
  const PATIENCE = 700;
  const NOTICE_TIME = 6000;
  const MOST_LISTED = 5;
  const panel = document.getElementById("outbox");
  const match = panel?.dataset.match;
  let drawn = "";
  // The key of a refused item whose values are back in the pad to be put right.
  let mending = null;
  // The version last answered for, which is not to be asked about again.
  let settled = "";

  function read(form, button) {
    const fields = [...new FormData(form)];
    if (button?.name) fields.push([button.name, button.value]);
    const { version, after } = Object.fromEntries(fields);
    return {
      base: after ? { after, version } : { version },
      fields: fields.filter(([name, value]) => value !== "" && !TICKET.includes(name)),
    };
  }

  function follow(form, base) {
    if (!form.elements.after) form.append(make("input", { type: "hidden", name: "after" }));
    form.elements.after.value = base.after ?? "";
    if (base.version && form.elements.version) form.elements.version.value = base.version;
  }

  const kindOf = (fields) => Object.fromEntries(fields).kind;
  const forms = () => document.querySelectorAll("form[data-outbox]");

  function submit(form, button) {
    const { base, fields } = read(form, button);
    const url = button?.getAttribute("formaction") ?? form.getAttribute("action");
    const label = button?.dataset.label ?? button?.getAttribute("aria-label") ?? form.dataset.label ?? "Deal";
    const waiting = outbox.queue(match);
    const last = waiting[waiting.length - 1];
    const mended = waiting.find((item) => item.key === mending && kindOf(item.fields) === kindOf(fields));
    if (button?.id === "undo" && last && last.label !== label && (!last.tried || last.stopped)) {
      // Certainly not on the server, so it can simply be taken back.
      outbox.discard(last);
    } else if (mended?.url === url) {
      outbox.resend(mended, { fields, label });
    } else {
      if (settled) base.settled = settled;
      const after = outbox.add({ match, url, fields, base, label, form: form.id, then: form.dataset.then });
      forms().forEach((other) => follow(other, { after }));
    }
    mending = null;
    whist.tell("outbox:entered", { form });
    setTimeout(draw, PATIENCE);
  }

  function answer(form, button) {
    const [item] = outbox.queue(match);
    if (!item) return;
    settled = form.dataset.seen;
    const seen = { version: settled, settled };
    if (button.value === "drop") {
      outbox.discard(item, seen);
    } else {
      // The next of ours may be the same deal as the next of theirs, so it must be asked too.
      if (button.value === "correct" && "othersFollow" in form.dataset) outbox.rebase(item, seen);
      if (button.value === "before") outbox.rebase(item, { version: form.dataset.rival - 1 });
      outbox.resend(item, read(form, button));
    }
    document.getElementById("status")?.focus();
    whist.tell("outbox:settled");
  }

  function mend(item) {
    mending = item.key;
    whist.tell("outbox:mend", item);
    draw();
  }

  function mendAtOnce(item) {
    const padIsFree = item.form === "entry" && document.forms.entry && !whist.pad?.touched();
    if (padIsFree && outbox.queue(match).length === 1) mend(item);
  }

  function stoppedView(item) {
    const view = make("div", { className: "stack", innerHTML: item.stopped.html });
    if (view.querySelector("form")) return view;
    if (!item.stopped.html) {
      const why = "Not saved yet. This browser’s link no longer opens the match. Scan the club’s code again, then try again.";
      view.append(make("p", { className: "notice error" }, why));
    }
    const button = (words, onclick) => make("button", { type: "button", onclick }, words);
    const buttons = make("div", { className: "buttons" });
    if (item.stopped.status === 422 && item.form === "entry" && document.forms.entry && mending !== item.key) {
      buttons.append(button("Change it", () => mend(item)));
    }
    if (item.stopped.status !== 409 && item.form !== "steps" && mending !== item.key) {
      buttons.append(button("Try again", () => outbox.resend(item, {})));
    }
    buttons.append(button(item.form === "steps" ? "OK" : "Discard it", () => outbox.discard(item)));
    view.append(buttons);
    return view;
  }

  // An Undo that is waiting is shown on the entry that it will take back.
  function waitingLines(items) {
    const lines = [];
    for (const { label } of items) {
      const last = label === "Undo" && lines.filter((line) => line.stands).pop();
      if (last) Object.assign(last, { stands: false, words: `Taken back: ${last.label}` });
      else if (label === "Undo") lines.push({ words: "Waiting: Undo of the last change that was saved" });
      else lines.push({ label, stands: true, words: `Waiting: ${label}` });
    }
    return lines.map((line) => line.words);
  }

  // The board lists the dealers to come. Only plain deals are sure to pass the deal by one seat.
  function nextDealer(items) {
    const dealers = [...document.querySelectorAll("#dealers data")];
    const plain = ({ form, fields }) => form === "entry" && (kindOf(fields) ?? "deal") === "deal" && !Object.fromEntries(fields).dealer;
    return dealers.length && items.every(plain) ? ` After this, ${dealers[items.length % dealers.length].value} deals.` : "";
  }

  function waitingView(items, stopped) {
    const words = stopped
      ? "These wait for your answer."
      : `Kept on this phone, which keeps trying.${nextDealer(items)}`;
    const lines = waitingLines(items);
    // A long list would push the pad off the screen.
    const earlier = lines.length - MOST_LISTED + 1;
    if (earlier > 1) lines.splice(0, earlier, `Waiting: ${earlier} earlier entries`);
    const list = make("ul", {}, ...lines.map((line) => make("li", {}, line)));
    return make("div", { className: "notice warning" }, make("b", {}, "Not saved yet. "), words, list);
  }

  function elsewhereView(other) {
    const link = make("a", { className: "button", href: other }, "Open that match");
    return make("div", { className: "notice warning stack" }, "An entry is kept on this phone, and is not saved yet.", link);
  }

  function draw() {
    if (!panel) return;
    const items = outbox.queue(match);
    const overdue = (item) => item.stopped || outbox.failed.has(item.match) || Date.now() - item.entered >= PATIENCE;
    const shown = items.some(overdue) ? items : [];
    const stuck = outbox.all().filter((item) => item.stopped || outbox.failed.has(item.match));
    const others = [...new Set(stuck.map((item) => item.match))].filter((other) => other !== match);
    whist.tell("outbox:drawn", { waiting: items.length, overdue: shown.length > 0 });
    const state = JSON.stringify([shown.map((item) => [item.key, item.label, item.stopped]), others, mending]);
    if (state === drawn) return;
    drawn = state;
    const stopped = shown[0]?.stopped ? shown.shift() : null;
    panel.replaceChildren(
      ...(stopped ? [stoppedView(stopped)] : []),
      ...(shown.length ? [waitingView(shown, stopped)] : []),
      ...others.map(elsewhereView),
    );
    if (stopped) {
      Object.assign(panel.firstChild, { tabIndex: -1 }).focus();
    }
  }

  document.addEventListener("submit", (event) => {
    const { target: form, submitter: button } = event;
    const asked = panel?.contains(form);
    // A browser too old to say which button was pressed posts the plain form.
    if (!match || button === undefined || event.defaultPrevented || !(asked || "outbox" in form.dataset)) return;
    event.preventDefault();
    if (button?.getAttribute("aria-disabled") !== "true") (asked ? answer : submit)(form, button);
  });
  // The match has opened, so whatever was turned away for want of a link can go again.
  const [first] = outbox.queue(match);
  if (first?.stopped && !first.stopped.html) outbox.resend(first, {});

  document.addEventListener("outbox:changed", draw);
  document.addEventListener("live:no-signal", () => {
    const words = "That needs the signal. You can stay here and keep entering deals.";
    const notice = make("p", { className: "notice error", role: "alert" }, words);
    document.querySelector(".menu").open = false;
    panel?.append(notice);
    setTimeout(() => notice.remove(), NOTICE_TIME);
  });
  document.addEventListener("outbox:rebased", ({ detail }) => {
    forms().forEach((form) => form.elements.after?.value === detail.key && follow(form, detail.base));
  });
  document.addEventListener("outbox:answered", ({ detail: { item, status } }) => {
    if (item.match !== match) return;
    if (item.then && item.then !== location.pathname && status !== 422) location.assign(item.then);
    // After the reply has been shown, which may take the pad away.
    else if (status === 422) queueMicrotask(() => mendAtOnce(item));
  });
}
