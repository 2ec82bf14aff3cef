// Lists the chart text in a figure that is too small, cut off, or on top of other text.

(figure) => {
  const SMALLEST = 10;
  const SLACK = 1;

  function measure(text) {
    const size = parseFloat(getComputedStyle(text).fontSize);
    const matrix = text.getScreenCTM();
    const { x, y, width, height } = text.getBBox();
    // A line's box is taller than its letters.
    const air = size / 4;
    const a = new DOMPoint(x, y + air).matrixTransform(matrix);
    const b = new DOMPoint(x + width, y + height - air).matrixTransform(matrix);
    const box = new DOMRect(a.x, a.y, b.x - a.x, b.y - a.y);
    return { words: text.textContent, size: size * Math.hypot(matrix.a, matrix.b), box };
  }

  const shared = (a, b) =>
    Math.min(
      Math.min(a.right, b.right) - Math.max(a.left, b.left),
      Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top),
    );
  const overhang = (box, frame) =>
    Math.max(frame.left - box.left, box.right - frame.right, frame.top - box.top, box.bottom - frame.bottom);
  // A halo is the same words drawn again behind themselves.
  const isHalo = (a, b) => a.words === b.words && Math.hypot(a.box.x - b.box.x, a.box.y - b.box.y) <= SLACK;

  return [...figure.querySelectorAll(".chart")].flatMap((chart, index) => {
    const frame = chart.getBoundingClientRect();
    const labels = [...chart.querySelectorAll("svg text")]
      .filter((text) => text.textContent.trim())
      .filter((text) => text.checkVisibility({ opacityProperty: true, visibilityProperty: true }))
      .map(measure);
    const faults = [];
    labels.forEach((label, position) => {
      const { words, size, box } = label;
      if (size < SMALLEST - 0.05) faults.push(`"${words}" is ${size.toFixed(1)} px high, under ${SMALLEST}`);
      const out = overhang(box, frame);
      if (out > SLACK) faults.push(`"${words}" sticks out of the chart by ${out.toFixed(0)} px`);
      for (const other of labels.slice(position + 1)) {
        if (shared(box, other.box) > SLACK && !isHalo(label, other)) faults.push(`"${words}" overlaps "${other.words}"`);
      }
    });
    return faults.map((fault) => `${figure.id}, chart ${index}: ${fault}`);
  });
};
