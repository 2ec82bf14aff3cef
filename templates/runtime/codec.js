// Reverses builder/figures/codec.py.

/** @typedef {Int32Array | Float64Array} Numbers */

/** @param {number[]} lengths */
export const product = (lengths) => lengths.reduce((total, length) => total * length, 1);

/**
 * @param {string} packed
 * @param {{shape: number[], differences: number[]}[]} arrays
 * @returns {Promise<Numbers[]>}
 */
export async function unpack(packed, arrays) {
  const text = atob(packed);
  const deflated = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) deflated[i] = text.charCodeAt(i);
  const inflater = new DecompressionStream("deflate");
  const writer = inflater.writable.getWriter();
  const [buffer] = await Promise.all([
    new Response(inflater.readable).arrayBuffer(),
    writer.write(deflated),
    writer.close(),
  ]);
  const bytes = new Uint8Array(buffer);
  let offset = 0;
  return arrays.map(({ shape, differences }) => {
    const count = product(shape);
    const planes = bytes[offset];
    const section = bytes.subarray(offset + 1, (offset += 1 + planes * count));
    if (planes === 8) return new Float64Array(interleave(section, count, 8));
    const codes = new Int32Array(interleave(section, count, 4));
    for (let i = 0; i < count; i++) codes[i] = (codes[i] >>> 1) ^ -(codes[i] & 1);
    for (const axis of differences) accumulate(codes, shape[axis], product(shape.slice(axis + 1)));
    return codes;
  });
}

/** @param {Uint8Array} planes @param {number} count @param {number} width Bytes a number. */
function interleave(planes, count, width) {
  const words = new Uint8Array(count * width);
  for (let plane = 0, from = 0; from < planes.length; plane++) {
    for (let to = plane; to < words.length; to += width) words[to] = planes[from++];
  }
  return words.buffer;
}

/** @param {Int32Array} codes @param {number} length @param {number} stride */
function accumulate(codes, length, stride) {
  const block = length * stride;
  for (let start = 0; start < codes.length; start += block) {
    for (let i = start + stride; i < start + block; i++) codes[i] += codes[i - stride];
  }
}
