// Reads a packed file a part at a time. A huge one is read from the executable's file, since each page of the
// backpack that is touched in memory counts as this process's from then on.
'use strict';

const attempt = require('../attempt.js');
const { pack, chunkOf, CHUNK_SIZE } = require('../payload.js');
const disk = require('./bindings.js');

const STEP = 1024 * 1024;
const HUGE = 16 * STEP;
/** Before each chunk lie its key and two lengths. */
const CHUNK_HEADER = 24;
const PACK_HEADER = 64;

/**
 * The chunks lie near the end of every format, so the search starts there.
 * @param {number} fd
 * @returns {number | undefined} where the backpack starts, unless an upgrade has replaced the file
 */
function findBackpack(fd) {
  let last = 0;
  while (chunkOf(last + 1) !== undefined) last++;
  const key = `\b\0\0\0\0\0\0\0pack${`${last}`.padStart(4, '0')}`;
  const window = Buffer.allocUnsafe(STEP + key.length);
  const header = Buffer.alloc(PACK_HEADER);
  for (let end = disk.fstat(fd, false, undefined, false)[8]; end > STEP; end -= STEP) {
    const at = window.subarray(0, disk.read(fd, window, 0, window.length, end - STEP)).lastIndexOf(key);
    const start = end - STEP + at + CHUNK_HEADER - last * (CHUNK_SIZE + CHUNK_HEADER);
    if (at >= 0 && start > 0) disk.read(fd, header, 0, PACK_HEADER, start);
    if (header.equals(pack.slice(0, PACK_HEADER))) return start;
  }
  return undefined;
}

/**
 * @param {number} fd the executable's
 * @returns {typeof pack | undefined} whose slices last only until the next
 */
function packIn(fd) {
  const start = findBackpack(fd);
  const buffer = Buffer.allocUnsafe(2 * STEP);
  /** @type {import('../backpack.js').Slice} */
  function slice(from, to) {
    for (let at = from, count; at < to; at += count) {
      const position = Number(start) + at + CHUNK_HEADER * Math.floor(at / CHUNK_SIZE);
      count = disk.read(fd, buffer, at - from, Math.min(to - at, CHUNK_SIZE - (at % CHUNK_SIZE)), position);
      if (count === 0) throw new Error(`${process.execPath} was cut short while it ran.`);
    }
    return buffer.subarray(0, to - from);
  }
  return start === undefined ? undefined : Object.assign(Object.create(pack), { slice });
}

/**
 * @param {import('../backpack.js').Entry} entry
 * @param {(part: Buffer) => boolean | void} visit stops with false, and must keep no part
 * @returns {boolean} whether it saw all
 */
module.exports = function eachPart(entry, visit) {
  const executable = process.platform === 'linux' ? '/proc/self/exe' : host.program;
  const fd = entry.size > HUGE ? attempt(() => disk.open(executable, 0, 0)) : undefined;
  try {
    const slice = ((fd === undefined ? undefined : packIn(fd)) ?? pack).open(entry.first, true);
    for (let at = 0; at < entry.size; at += STEP) {
      if (visit(slice(at, Math.min(entry.size, at + STEP))) === false) return false;
    }
    return true;
  } finally {
    if (fd !== undefined) disk.close(fd);
  }
};
