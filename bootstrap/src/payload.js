// The backpack inside this executable. It lies in assets of one size, since a single huge one would
// make V8 collect all garbage at once.
'use strict';

const { Backpack } = require('./backpack.js');

const CHUNK_SIZE = 32 * 1024 * 1024;
const { getAsset } = host.internalBinding('sea');
const { FastBuffer } = require('./internals.js').internal('buffer');
/** @type {ArrayBuffer[]} */
const chunks = [];

/**
 * @param {number} number
 * @returns {ArrayBuffer} or nothing, past the last
 */
const chunkOf = (number) => (chunks[number] ??= getAsset(`pack${`${number}`.padStart(4, '0')}`));

/** @type {import('./backpack.js').Slice} */
function slice(start, end) {
  if (start === end) return new FastBuffer();
  const number = Math.floor(start / CHUNK_SIZE);
  const base = number * CHUNK_SIZE;
  if (end <= base + CHUNK_SIZE) return new FastBuffer(chunkOf(number), start - base, end - start);
  const parts = [];
  for (let edge = base; edge < end; edge += CHUNK_SIZE) {
    parts.push(slice(Math.max(start, edge), Math.min(end, edge + CHUNK_SIZE)));
  }
  return Buffer.concat(parts);
}

const pack = new Backpack(slice);

/**
 * @param {string} name a JSON list of shipped paths that the build left in meta/
 * @returns {string[]}
 */
function pathList(name) {
  return JSON.parse(pack.root.child('meta')?.child(name)?.text() ?? '[]');
}

module.exports = { pack, pathList, chunkOf, CHUNK_SIZE };
