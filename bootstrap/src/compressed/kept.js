// Decoded frames that are read again and again, as a server's static files are.
'use strict';

const BUDGET = 32 * 1024 * 1024;

/** @typedef {(key: number, decode: () => Buffer) => Buffer | undefined} Kept Gives nothing the first time. */

/**
 * Most files are read once, so a frame is kept only from its second read on.
 * @returns {Kept}
 */
module.exports = function newKept() {
  /** @type {Map<number, Buffer>} The one that was used longest ago comes first. */
  const frames = new Map();
  /** @type {Set<number>} */
  const seen = new Set();
  let size = 0;

  return (key, decode) => {
    if (!seen.has(key)) return void seen.add(key);
    let frame = frames.get(key);
    if (frame === undefined) size += (frame = decode()).length;
    frames.delete(key);
    frames.set(key, frame);
    while (size > BUDGET) {
      const { 0: oldest, 1: dropped } = /** @type {[number, Buffer]} */ (frames.entries().next().value);
      frames.delete(oldest);
      size -= dropped.length;
    }
    return frame;
  };
};
