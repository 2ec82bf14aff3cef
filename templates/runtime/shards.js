// Keeps a figure's decoded shards, loading those that a state needs and then those one move away.

import { unpack } from "./codec.js";
import { load } from "./load.js";

/** @import { Numbers } from "./codec.js" */
/** @import { Control, Group, State } from "./types.js" */
/** @typedef {{arrays: Numbers[], corner: number[], shapes: number[][]}} Shard */

const MOST_KEPT = 150;
const SLIDER_REACH = 2;
const CHOICE_REACH = 8;

export class Shards {
  /** @type {Map<string, Promise<void>>} */
  #loading = new Map();
  /** @type {Map<string, Shard>} In order of last use. */
  #ready = new Map();
  #prefetches = 0;

  /** @param {Group[]} groups */
  constructor(groups) {
    this.groups = groups;
  }

  /** @param {number} number @param {State} state */
  #locate(number, state) {
    const { controls, lengths, size } = this.groups[number];
    const corner = controls.map((name, axis) => state[name] - (state[name] % size[axis]));
    const index = corner.reduce((sum, at, axis) => sum * Math.ceil(lengths[axis] / size[axis]) + at / size[axis], 0);
    return { corner, index, key: `${number}/${index}` };
  }

  /** The shard of a group that holds a state, if it has arrived. @param {number} number @param {State} state */
  get(number, state) {
    const { key } = this.#locate(number, state);
    const shard = this.#ready.get(key);
    if (shard && this.#ready.delete(key)) this.#ready.set(key, shard);
    return shard;
  }

  /** @param {number[]} numbers @param {State} state */
  has(numbers, state) {
    return numbers.every((number) => this.get(number, state));
  }

  /** @param {number[]} numbers @param {State} state */
  async need(numbers, state) {
    await Promise.all(numbers.map((number) => this.get(number, state) ?? this.#request(number, state)));
  }

  /** @param {number} number @param {State} state */
  #request(number, state) {
    const { corner, index, key } = this.#locate(number, state);
    const { lengths, size, arrays, inline, folder } = this.groups[number];
    const receive = async () => {
      const extent = corner.map((at, axis) => Math.min(size[axis], lengths[axis] - at));
      const layouts = arrays.map(({ rest, differences }) => ({ shape: [...extent, ...rest], differences }));
      const unpacked = await unpack(inline ?? (await load(`${folder}/${index}.js`)), layouts);
      this.#ready.set(key, { arrays: unpacked, corner, shapes: layouts.map(({ shape }) => shape) });
      if (this.#ready.size > MOST_KEPT) this.#ready.delete([...this.#ready.keys()][0]);
    };
    // A failed request is forgotten, so that asking again retries it.
    if (!this.#loading.has(key)) this.#loading.set(key, receive().finally(() => this.#loading.delete(key)));
    return this.#loading.get(key);
  }

  /**
   * Loads the neighbours along these controls one at a time, nearest first, until a newer call takes over.
   * @param {number[]} numbers @param {State} state @param {Control[]} controls
   */
  async prefetch(numbers, state, controls) {
    const turn = ++this.#prefetches;
    const moves = numbers.flatMap((number) => {
      const { controls: names, lengths, size } = this.groups[number];
      return names.flatMap((name, axis) => {
        const control = controls.find((control) => control.name === name);
        if (!control) return [];
        // A choice can jump to any of its values; a slider passes those in between.
        const reach = control.slider ? SLIDER_REACH : CHOICE_REACH;
        return Array.from({ length: 2 * reach + 1 }, (_, step) => (step - reach) * size[axis])
          .map((move) => ({ move, at: state[name] - (state[name] % size[axis]) + move }))
          .filter(({ at }) => at >= 0 && at < lengths[axis])
          .map(({ move, at }) => ({ number, distance: Math.abs(move) / size[axis], near: { ...state, [name]: at } }));
      });
    });
    moves.sort((a, b) => a.distance - b.distance);
    for (const { number, near } of moves.slice(0, MOST_KEPT / 2)) {
      if (turn !== this.#prefetches) return;
      // A failure is reported only if the reader goes there.
      await this.need([number], near).catch(() => {});
    }
  }
}
