// Entries are stored in the browser first, then sent in order until the server has each one.
"use strict";

whist.outbox = (() => {
  const PREFIX = "whist.outbox.";
  const TIMEOUT = 8000;
  const RETRY = 1500;
  // Holds what storage refused, so that scoring still works while the tab stays open.
  const unstored = new Map();
  const sending = new Set();
  const failed = new Set();

  // Each item has a storage key of its own, so that two tabs never overwrite each other's.
  function all() {
    const items = new Map(unstored);
    try {
      for (const name of Object.keys(localStorage).filter((name) => name.startsWith(PREFIX))) {
        const item = JSON.parse(localStorage[name]);
        if (!items.has(item.key)) items.set(item.key, item);
      }
    } catch {}
    return [...items.values()].sort((a, b) => a.order - b.order);
  }

  const queue = (match) => all().filter((item) => item.match === match);

  function put(item) {
    try {
      localStorage.setItem(PREFIX + item.key, JSON.stringify(item));
      unstored.delete(item.key);
    } catch {
      unstored.set(item.key, item);
    }
  }

  function remove(item) {
    unstored.delete(item.key);
    try {
      localStorage.removeItem(PREFIX + item.key);
    } catch {}
  }

  function changed() {
    whist.tell("outbox:changed");
    new Set(all().map((item) => item.match)).forEach(flush);
  }

  // `base` is what the entry follows: a version, or the key of the entry before it.
  function add(entry) {
    const last = queue(entry.match).pop();
    const random = crypto.getRandomValues(new Uint32Array(4));
    const key = [...random].map((part) => part.toString(36).padStart(7, "0")).join("");
    const now = Date.now();
    const base = last ? { after: last.key } : entry.base;
    put({ ...entry, key, base, entered: now, order: Math.max(now, (last?.order ?? 0) + 1) });
    changed();
    return key;
  }

  function resend(item, changes) {
    put({ ...item, ...changes, stopped: null });
    changed();
  }

  // Gives whatever followed this item something else to follow.
  function rebase(item, base) {
    const next = queue(item.match).find((other) => other.base.after === item.key);
    if (next) put({ ...next, base });
    whist.tell("outbox:rebased", { key: item.key, base });
  }

  function discard(item, base = item.base) {
    rebase(item, base);
    remove(item);
    changed();
  }

  async function post(item, token) {
    const body = new URLSearchParams(item.fields);
    const waited = Math.max(0, Math.floor((Date.now() - item.entered) / 1000));
    for (const pair of Object.entries({ key: item.key, waited, ...item.base })) body.set(...pair);
    const control = new AbortController();
    const timer = setTimeout(() => control.abort(), TIMEOUT);
    try {
      const headers = { "HX-Request": "true", "X-CSRFToken": token ?? "" };
      const response = await fetch(item.url, { method: "POST", body, headers, signal: control.signal });
      return { status: response.status, headers: response.headers, html: await response.text() };
    } finally {
      clearTimeout(timer);
    }
  }

  // Says whether the server answered for itself. A Wi-Fi sign-in page also says 200.
  async function send(item) {
    let reply = await post(item, document.cookie.match(/whist_csrf=(\w+)/)?.[1]);
    if (reply.headers.has("X-Fresh-Token")) reply = await post(item, reply.headers.get("X-Fresh-Token"));
    const { status, html } = reply;
    const stamp = Number(reply.headers.get("X-Stamp"));
    if (stamp && status === 200) {
      remove(item);
    } else if (stamp || ([400, 403, 404].includes(status) && !reply.headers.has("X-Fresh-Token"))) {
      // Another tab may have settled it meanwhile.
      const current = queue(item.match).find((other) => other.key === item.key);
      const asked = stamp && whist.make("template", { innerHTML: html }).content.getElementById("reply");
      if (current) put({ ...current, stopped: { status, html: asked ? asked.innerHTML : "" } });
    } else {
      return false;
    }
    whist.tell("outbox:answered", { item, html, stamp, status });
    return true;
  }

  async function flush(match) {
    const [item] = queue(match);
    if (!item || item.stopped || sending.has(match)) return;
    sending.add(match);
    if (!item.tried) put({ ...item, tried: true });
    const answered = await send(item).catch(() => false);
    sending.delete(match);
    if (answered) {
      failed.delete(match);
      changed();
    } else {
      failed.add(match);
      whist.tell("outbox:changed");
    }
  }

  const retry = () => all().length && changed();
  setInterval(retry, RETRY);
  addEventListener("online", retry);
  addEventListener("storage", (event) => event.key?.startsWith(PREFIX) && changed());
  document.addEventListener("visibilitychange", retry);
  document.addEventListener("DOMContentLoaded", retry);
  addEventListener("beforeunload", (event) => unstored.size && event.preventDefault());

  return { all, queue, add, resend, rebase, discard, failed };
})();
