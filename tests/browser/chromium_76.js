// Takes from this browser what Chromium 76 lacks, as far as a board could lean on it.
{
  for (const kind of [Element, Document, DocumentFragment]) delete kind.prototype.replaceChildren;
  for (const name of ["at", "findLast", "findLastIndex", "toSorted", "toReversed", "with"]) delete Array.prototype[name];
  for (const name of ["at", "replaceAll"]) delete String.prototype[name];
  for (const name of ["hasOwn", "groupBy"]) delete Object[name];
  delete Navigator.prototype.wakeLock;
  delete window.structuredClone;

  const NEW_SELECTOR = /:(has|is|where)\(|:focus-visible|:not\([^)]*[, ]/;
  const NEW_PROPERTY = /^(inset|translate|rotate|scale|aspect-ratio|appearance|container|(margin|padding)-(inline|block))/;
  const NEW_VALUE = /\b(min|max|clamp|color-mix)\(|\d(cq|dv|sv|lv)[a-z]+/;

  const age = (parent) => {
    for (const [at, rule] of [...[...parent.cssRules].entries()].reverse()) {
      if (rule instanceof CSSSupportsRule || rule instanceof CSSContainerRule || NEW_SELECTOR.test(rule.selectorText)) parent.deleteRule(at);
      else if (rule instanceof CSSMediaRule) age(rule);
    }
  };

  window.ageStyles = () => {
    // A declaration that is not understood leaves the one before it standing, so they go before parsing.
    const understood = (declaration, name) => (NEW_PROPERTY.test(name) || NEW_VALUE.test(declaration) ? "" : declaration);
    const style = document.querySelector("style");
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(style.textContent.replace(/(?<=[{;])([a-z-]+):[^;{}]*(?=[;}])/g, understood));
    age(sheet);
    style.disabled = true;
    document.adoptedStyleSheets = [sheet];
    for (const each of document.querySelectorAll("*")) if (getComputedStyle(each).display.endsWith("flex")) each.style.gap = 0;
  };
}
