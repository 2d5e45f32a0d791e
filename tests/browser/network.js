// A network and a clock for a test to drive. Requests go one at a time, so a seed plays the same way.
{
  const REST_TIMES = [700, 2000];
  const [realFetch, realSend, realTimeout, realClear] = [fetch, XMLHttpRequest.prototype.send, setTimeout, clearTimeout];
  const rests = new Map();
  let line = Promise.resolve();
  let pending = 0;
  let timers = 1e6;

  // "up", "down", "deaf" (saves arrive, but their replies are lost) or "fading" (one more save).
  const signal = () => sessionStorage.signal ?? "up";

  function inTurn(request) {
    pending++;
    const done = line.then(request).finally(() => pending--);
    line = done.catch(() => {});
    return done;
  }

  window.fetch = (...request) => inTurn(async () => {
    if (signal() === "down") throw new TypeError("No signal");
    const response = await realFetch(...request);
    const text = await response.text();
    if (signal() === "deaf") throw new TypeError(network.lost++);
    if (signal() === "fading") sessionStorage.signal = "down";
    return { status: response.status, headers: response.headers, text: async () => text };
  });
  XMLHttpRequest.prototype.send = function () {
    inTurn(() => signal() === "down" ? this.onerror() : new Promise((resolve) => {
      this.addEventListener("loadend", resolve);
      realSend.call(this);
    }));
  };
  window.setInterval = () => 0;
  window.setTimeout = (run, time, ...given) => {
    if (!(time >= REST_TIMES[0])) return realTimeout(run, time, ...given);
    if (REST_TIMES.includes(time)) rests.set(timers + 1, () => run(...given));
    return ++timers;
  };
  window.clearTimeout = (timer) => rests.delete(timer) || realClear(timer);

  window.network = {
    lost: 0,
    // Until every request has ended and the pad has rested.
    async settle() {
      do {
        await line;
        for (const [timer, run] of rests) rests.delete(timer) && run();
        await new Promise((resolve) => realTimeout(resolve));
      } while (pending || rests.size);
    },
  };
}
