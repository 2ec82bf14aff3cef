// Where a score crosses zero on the square [−1, 1]², as short straight pieces, in the form of boundary.py.

/** Marching squares. @param {(x: number, y: number) => number} score @param {number} cells along a side */
export function pieces(score, cells) {
  const side = cells + 1;
  const nodes = Array.from({ length: side * side }, (_, i) => {
    const x = (2 * (i % side)) / cells - 1;
    const y = (2 * Math.floor(i / side)) / cells - 1;
    return { x, y, score: score(x, y) };
  });
  const around = [0, 1, side + 1, side, 0];
  const crossings = [];
  for (let cell = 0; cell < cells * cells; cell++) {
    const corner = cell + Math.floor(cell / cells);
    for (let edge = 0; edge < 4; edge++) {
      const a = nodes[corner + around[edge]];
      const b = nodes[corner + around[edge + 1]];
      if (a.score > 0 === b.score > 0) continue;
      const share = a.score / (a.score - b.score);
      crossings.push({ x: a.x + share * (b.x - a.x), y: a.y + share * (b.y - a.y) });
    }
  }
  const found = [];
  for (let i = 0; i < crossings.length; i += 2) {
    found.push({ ...crossings[i], x_end: crossings[i + 1].x, y_end: crossings[i + 1].y });
  }
  return found;
}
