// What every page does.
"use strict";

window.whist = {
  // Builds an element. Children that are strings stay text.
  make(tag, properties, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  },
  tell(name, detail) {
    document.dispatchEvent(new CustomEvent(name, { detail }));
  },
};

document.documentElement.classList.add("scripted");

// A new club takes its time zone from the first browser.
document.cookie = `whist_zone=${Intl.DateTimeFormat().resolvedOptions().timeZone};path=/;samesite=lax`;

{
  const menu = document.querySelector(".menu");
  addEventListener("pointerdown", (event) => {
    if (menu && !menu.contains(event.target)) menu.open = false;
  });
  addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !menu?.open) return;
    menu.open = false;
    menu.firstElementChild.focus();
  });
  addEventListener("pageshow", (event) => {
    if (menu && event.persisted) menu.open = false;
  });
}

// For a moment after a tap, a shield takes any other on the same spot.
addEventListener("click", ({ target, detail, clientX, clientY }) => {
  if (!detail || !target.closest("a, button, summary, .choice")) return;
  const shield = whist.make("div", {
    className: "shield",
    // Phones move a tap to a nearby control unless it lands on something that listens.
    onmousedown: (event) => event.preventDefault(),
    onpointerdown: (event) => event.stopPropagation(),
    onanimationend: () => shield.remove(),
  });
  Object.assign(shield.style, { left: `${clientX}px`, top: `${clientY}px` });
  document.body.append(shield);
}, true);

// Only https and localhost have service workers. It starts after the page, which comes first.
if (navigator.serviceWorker) {
  const worker = navigator.serviceWorker;
  worker.addEventListener("controllerchange", () => worker.controller.postMessage(location.href));
  addEventListener("load", () => worker.register("/worker.js").catch(() => {}));
}

// Forgetting or deleting a club also removes the names and scores kept for use without signal.
document.addEventListener("submit", ({ target }) => {
  if (!("forgets" in target.dataset)) return;
  window.caches?.delete("whist-matches");
  try {
    localStorage.removeItem("whist.latest");
  } catch {}
});
