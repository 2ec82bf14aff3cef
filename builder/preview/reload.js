// Added to each page by the preview server. Reloads when the site changes, and shows a failed build's error.
// The browser keeps the scroll position across a reload, and the address holds each figure's state.
(async () => {
  const { site, url } = /** @type {HTMLScriptElement} */ (document.currentScript).dataset;
  const panel = document.createElement("pre");
  panel.id = "stagewise.error";
  panel.setAttribute("role", "alert");
  panel.style.cssText = `position: fixed; inset: auto 0 0; z-index: 1000; max-height: 60vh; margin: 0;
    padding: 20px 24px; overflow: auto; border-top: 4px solid #ff8490; border-radius: 0; background: #1c2027;
    color: #fdfcf9; font: 14px/1.6 ui-monospace, monospace; white-space: pre-wrap; overflow-wrap: anywhere`;

  // A hidden tab gives up its connection, as a browser allows only six to one server.
  let waiting = new AbortController();
  document.addEventListener("visibilitychange", () => waiting.abort());

  for (let seen = ""; ; ) {
    if (document.hidden) {
      await new Promise((wake) => document.addEventListener("visibilitychange", wake, { once: true }));
    }
    waiting = new AbortController();
    try {
      const state = await (await fetch(`${url}?${seen}`, { signal: waiting.signal })).json();
      if (state.site !== site) return location.reload();
      seen = state.id;
      panel.textContent = `The build failed. Fix this and save:\n\n${state.error}`;
      if (state.error) document.body.append(panel);
      else panel.remove();
    } catch {
      // The server has stopped, and may come back.
      if (!waiting.signal.aborted) await new Promise((wake) => setTimeout(wake, 1000));
    }
  }
})();
