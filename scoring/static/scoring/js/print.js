// A phone hides its own Print command deep in a menu.
"use strict";

document.querySelector("[data-print]")?.addEventListener("click", () => print());
