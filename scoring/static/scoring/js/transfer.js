// A large file takes a while: say so, and do not send it twice.
"use strict";

for (const form of document.querySelectorAll("form[data-busy]")) {
  const status = form.querySelector("[role=status]");
  const setBusy = (busy) => {
    status.textContent = busy ? form.dataset.busy : "";
    for (const button of form.querySelectorAll("button")) button.ariaDisabled = busy;
  };
  form.addEventListener("submit", (event) => {
    if (status.textContent) event.preventDefault();
    setBusy(true);
  });
  addEventListener("pageshow", () => setBusy(false));

  // The server would refuse it too, but only after the whole file had crossed the Wi-Fi.
  const chooser = form.querySelector("[type=file]");
  chooser?.addEventListener("change", () => {
    const tooLarge = chooser.files[0]?.size > chooser.dataset.mostBytes;
    chooser.setCustomValidity(tooLarge ? "This file is too large to import." : "");
    chooser.reportValidity();
    setBusy(false);
  });
}
