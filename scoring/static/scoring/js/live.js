// Keeps an open page of a match current, and says so when it cannot.
"use strict";

{
  const USUAL = 900;
  const SLOW = 4000;
  const OVERDUE = 1000;
  const MINUTE = 60000;
  const OUT_OF_DATE = "Out of date";
  const KEPT = "whist.latest";
  const live = document.getElementById("live");
  const stale = document.getElementById("stale");
  const address = live.getAttribute("hx-get");
  let stamp = Number(live.dataset.stamp);
  let changedAt = Date.now() - live.dataset.quiet * 1000;
  let latest = null;
  let asking = false;
  let askedAt, next, overdue;
  // How long the last answer took. On a slow network the mark holds steady instead of blinking.
  let lag = 0;

  const mark = (late) => (stale.textContent = late ? OUT_OF_DATE : lag > OVERDUE ? "Slow signal" : "");

  function interval() {
    const over = document.querySelector("[data-over]");
    return Date.now() - changedAt > (over ? 2 : 30) * MINUTE ? SLOW : USUAL;
  }

  function poll() {
    clearTimeout(next);
    if (document.hidden) return;
    next = setTimeout(poll, interval());
    if (asking) return;
    asking = true;
    askedAt = Date.now();
    overdue = setTimeout(mark, lag > OVERDUE ? 2 * lag : OVERDUE, true);
    htmx.trigger(live, "poll");
  }

  function wake() {
    // A request from before the phone slept may never be answered.
    if (asking) htmx.trigger(live, "htmx:abort");
    poll();
    if (!document.hidden && "awake" in live.dataset) navigator.wakeLock?.request("screen").catch(() => {});
  }

  // Replies can overtake each other, so an older one is dropped: totals never go backwards.
  function show(html, itsStamp) {
    if (itsStamp < stamp) return;
    if (itsStamp > stamp) changedAt = Date.now();
    stamp = itsStamp;
    latest = html;
    const focused = document.activeElement;
    htmx.swap(live, html, { swapStyle: "none", settleDelay: 0 });
    if (!focused.isConnected && document.activeElement === document.body) {
      document.getElementById("status")?.focus({ preventScroll: true });
    }
    whist.tell("live:shown");
    try {
      localStorage.setItem(KEPT, JSON.stringify({ address, stamp, html }));
    } catch {}
  }

  live.addEventListener("htmx:configRequest", (event) => (event.detail.parameters.stamp = stamp));
  live.addEventListener("htmx:beforeSwap", ({ detail }) => {
    detail.shouldSwap = false;
    const itsStamp = Number(detail.xhr.getResponseHeader("X-Stamp"));
    if (!itsStamp) return;
    // A lower stamp than was asked with is no late reply: a backup has been restored.
    if (itsStamp < detail.requestConfig.parameters.stamp) stamp = 0;
    if (itsStamp !== stamp) show(detail.xhr.responseText, itsStamp);
  });
  live.addEventListener("htmx:sendAbort", () => (asking = false));
  live.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
    asking = false;
    clearTimeout(overdue);
    lag = xhr.status ? Date.now() - askedAt : 0;
    mark(xhr.status !== 204 && !xhr.getResponseHeader("X-Stamp") && !xhr.getResponseHeader("HX-Redirect"));
    // The link was replaced or the match is gone, and the whole page will say so.
    if (xhr.status === 404 && xhr.getResponseHeader("X-Robots-Tag")) location.replace(address);
  });
  document.addEventListener("outbox:answered", ({ detail }) => {
    if (detail.item.match !== address || !detail.stamp) return;
    mark(false);
    show(detail.html, detail.stamp);
  });

  // With no signal and no service worker, leaving would end at the browser's error page, with
  // no way back to the pad. So the server is tried first.
  function leaveOnlyWithSignal(event, go) {
    const doubtful = stale.textContent === OUT_OF_DATE || !navigator.onLine;
    if (!doubtful || navigator.serviceWorker?.controller || event.defaultPrevented) return;
    event.preventDefault();
    const probe = new XMLHttpRequest();
    probe.open("HEAD", "/healthz");
    probe.timeout = SLOW;
    probe.onloadend = () => (probe.status === 200 ? go() : whist.tell("live:no-signal"));
    probe.send();
  }
  addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    if (link) leaveOnlyWithSignal(event, () => location.assign(link.href));
  });
  addEventListener("submit", (event) => leaveOnlyWithSignal(event, () => event.target.submit()));

  whist.showLatest = () => latest && show(latest, stamp);

  document.addEventListener("DOMContentLoaded", () => {
    // A page from the offline cache may be older than the last score that this phone saw.
    try {
      const kept = JSON.parse(localStorage.getItem(KEPT));
      if (navigator.serviceWorker?.controller && kept.address === address && kept.stamp > stamp) {
        show(kept.html, kept.stamp);
      }
    } catch {}
    wake();
    addEventListener("pageshow", (event) => event.persisted && wake());
    addEventListener("online", wake);
    document.addEventListener("visibilitychange", wake);
  });
}
