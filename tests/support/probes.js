// Runs before a page's own scripts. Works figures as a reader does, and notes what the page does meanwhile.

(() => {
  const record = { layoutShift: 0, firstLive: null };

  new PerformanceObserver((list) => {
    for (const shift of list.getEntries()) if (!shift.hadRecentInput) record.layoutShift += shift.value;
  }).observe({ type: "layout-shift", buffered: true });

  new MutationObserver((changes) => {
    if (changes.some(({ target }) => target.dataset.state === "live")) record.firstLive ??= performance.now();
  }).observe(document, { subtree: true, attributeFilter: ["data-state"] });

  const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

  // A message posted from an animation frame arrives once that frame is painted.
  const painted = () =>
    new Promise((resolve) =>
      requestAnimationFrame(() => {
        const channel = new MessageChannel();
        channel.port1.onmessage = resolve;
        channel.port2.postMessage(null);
      }),
    );

  const inputs = (figure) => [...figure.querySelectorAll("input[name]")];

  /** A slider or radio group as a row of positions: how many, which one it is at, and how to move it. */
  function control(figure, name) {
    const group = inputs(figure).filter((input) => input.name === name);
    const [input] = group;
    if (!input) throw new Error(`The figure ${figure.id} has no control named ${name}.`);
    if (input.type === "radio") {
      return { count: group.length, at: group.findIndex((radio) => radio.checked), move: (to) => group[to].click() };
    }
    const [min, step] = [Number(input.min), Number(input.step)];
    return {
      count: Math.round((input.max - min) / step) + 1,
      at: Math.round((input.value - min) / step),
      move(to) {
        input.value = min + to * step;
        for (const type of ["input", "change"]) input.dispatchEvent(new Event(type, { bubbles: true }));
      },
    };
  }

  /** Move a control to a position, negative from the end. Gives the milliseconds until that is on screen. */
  async function move(figure, name, position) {
    const { count, move } = control(figure, name);
    const start = performance.now();
    move((position + count) % count);
    await figure.stagewise.settled;
    await painted();
    return performance.now() - start;
  }

  /** Move a control to a value. An uneven slider's input counts positions, so the figure's manifest is asked. */
  async function set(figure, name, value) {
    const script = Object.assign(document.createElement("script"), { src: figure.dataset.source });
    await new Promise((onload, onerror) => document.head.append(Object.assign(script, { onload, onerror })));
    script.remove();
    const values = script.payload.controls.find((control) => control.name === name)?.values ?? [];
    if (!values.includes(value)) throw new Error(`${figure.id}.${name} offers [${values}], not ${value}.`);
    await move(figure, name, values.indexOf(value));
  }

  /** Scroll to a chart and give the window coordinates of a point in its data. */
  function point(figure, panel, x, y) {
    const view = figure.stagewise.views[panel];
    const svg = view.container().querySelector("svg");
    svg.scrollIntoView({ block: "nearest", behavior: "instant" });
    const place = (name, value, length) => {
      if (value === null) return length / 2;
      const scale = view.scale(name);
      return scale(value) + (scale.bandwidth?.() ?? 0) / 2;
    };
    const inPlot = new DOMPoint(place("x", x, view.width()), place("y", y, view.height()));
    const inWindow = inPlot.matrixTransform(svg.querySelector(":scope > g").getScreenCTM());
    return [inWindow.x, inWindow.y];
  }

  /** Time steps from a control's position to the next, turning at the ends. */
  async function timeSteps(figure, name, steps) {
    const times = [];
    let direction = 1;
    for (let step = 0; step < steps; step++) {
      const { count, at } = control(figure, name);
      if (at + direction < 0 || at + direction >= count) direction = -direction;
      // Changes fall at evenly spread moments of a 60 Hz frame, as a reader's do.
      await pause(20 + (step * 1000) / 60 / steps);
      times.push(await move(figure, name, at + direction));
    }
    return times;
  }

  /** The bytes received, as sent, for everything that had arrived when the first figure went live. */
  function bytesUntilLive() {
    const loads = [...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")];
    const early = loads.filter((load) => load.responseEnd <= record.firstLive);
    return early.reduce((sum, load) => sum + load.encodedBodySize, 0);
  }

  const controlNames = (figure) => [...new Set(inputs(figure).map((input) => input.name))];

  globalThis.probes = { record, painted, controlNames, move, set, point, timeSteps, bytesUntilLive };
})();
