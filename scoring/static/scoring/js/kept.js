// What this browser keeps. Whatever storage refuses is held in memory, while the tab stays open.
"use strict";

{
  const PREFIX = "whist.";
  const unstored = new Map();

  whist.kept = {
    unstored,
    get(name) {
      try {
        return JSON.parse(unstored.get(name) || localStorage.getItem(PREFIX + name));
      } catch {
        return null;
      }
    },
    set(name, value) {
      unstored.delete(name);
      try {
        if (value) localStorage.setItem(PREFIX + name, JSON.stringify(value));
        else localStorage.removeItem(PREFIX + name);
      } catch {
        if (value) unstored.set(name, JSON.stringify(value));
      }
    },
    names(start) {
      const names = new Set(unstored.keys());
      try {
        for (const name of Object.keys(localStorage)) if (name.startsWith(PREFIX)) names.add(name.slice(PREFIX.length));
      } catch {}
      return [...names].filter((name) => name.startsWith(start));
    },
  };
}
