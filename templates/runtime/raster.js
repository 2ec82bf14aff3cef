// Paints levels as a picture, with the palette that the build computed.

import { clamp } from "./dom.js";

const canvas = document.createElement("canvas");

/**
 * @param {ArrayLike<number>} levels Row by row from the top.
 * @param {number} width
 * @param {number[]} palette Red, green, blue and alpha for each level; the last is clear.
 * @returns {string} A data URL.
 */
export function paint(levels, width, palette) {
  const image = new ImageData(width, levels.length / width);
  const colors = new Uint32Array(new Uint8Array(palette).buffer);
  const pixels = new Uint32Array(image.data.buffer);
  for (let i = 0; i < pixels.length; i++) pixels[i] = colors[levels[i]];
  if (canvas.width !== width || canvas.height !== image.height) Object.assign(canvas, { width, height: image.height });
  canvas.getContext("2d", { willReadFrequently: true })?.putImageData(image, 0, 0);
  return canvas.toDataURL();
}

/**
 * @param {{width: number, height: number, values: ArrayLike<number>}} picture From 0 to 1, from the bottom.
 * @param {number[]} palette
 */
export function paintValues({ width, height, values }, palette) {
  const clear = palette.length / 4 - 1;
  const levels = new Uint8Array(width * height);
  for (let i = 0; i < levels.length; i++) {
    const value = values[(height - 1 - Math.floor(i / width)) * width + (i % width)];
    levels[i] = Number.isNaN(value) ? clear : Math.round(clamp(value, 0, 1) * (clear - 1));
  }
  return paint(levels, width, palette);
}
