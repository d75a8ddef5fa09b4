// Reads a file of saved code: the index's length and CRC-32 as u32, the index as JSON, then the
// caches. V8 trusts a cache's bytes, so whatever fails its CRC-32 counts as missing.
'use strict';

const attempt = require('../../attempt.js');
const disk = require('../../disk/bindings.js');
const { isPrivate } = require('./folder.js');

/**
 * @typedef {[offset: number, length: number, crc: number, work: number]} Row
 *   The offset counts from the index's end. `work` is the processor time of the run that made the cache.
 */

const { crc32 } = host.internalBinding('zlib');
const { allocUnsafeSlow } = Buffer;
const HEADER_SIZE = 8;
const SIZE = 8;
/** Caches lie in the order of their use, so one read serves many, and no descriptor stays open. */
const READ_AHEAD = 256 * 1024;

/**
 * @param {string} file
 * @param {number} seed starts the index's CRC-32, so that another build's file fails it
 */
module.exports = function openCodeFile(file, seed) {
  /** @type {number} */
  const size = attempt(() => disk.lstat(file, false, undefined, false)?.[SIZE]) ?? 0;
  /** @type {Buffer | undefined} */
  let window;
  let from = 0;
  let to = 0;
  let cachesAt = 0;

  /**
   * @param {number} start
   * @param {number} length
   */
  function slide(start, length) {
    if (window === undefined || window.length < length) window = allocUnsafeSlow(Math.max(length, READ_AHEAD));
    from = to = start;
    const fd = disk.open(file, 0, 0);
    try {
      // A cleaner may have taken the folder since the start, and anyone have made it again.
      if (!isPrivate(disk.fstat(fd, false, undefined, false))) return;
      to += disk.read(fd, window, 0, Math.max(length, READ_AHEAD), start);
    } finally {
      disk.close(fd);
    }
  }

  /**
   * @param {number} start
   * @param {number} length
   * @returns {Buffer | undefined} good until the next read
   */
  function bytesAt(start, length) {
    if (start + length > size) return undefined;
    if (start < from || start + length > to) attempt(() => slide(start, length));
    return start + length > to ? undefined : window?.subarray(start - from, start - from + length);
  }

  /** @returns {Record<string, Row | undefined>} */
  function readIndex() {
    const header = bytesAt(0, HEADER_SIZE);
    if (header === undefined) return {};
    const { 0: length, 1: crc } = new Uint32Array(header.buffer, header.byteOffset, 2);
    const json = /** @type {any} */ (bytesAt(HEADER_SIZE, length));
    cachesAt = HEADER_SIZE + length;
    return length > 0 && json !== undefined && crc32(json, seed) === crc ? JSON.parse(json.latin1Slice()) : {};
  }

  return {
    index: readIndex(),
    /** @param {Row} row */
    read(row) {
      const cache = bytesAt(cachesAt + row[0], row[1]);
      return cache !== undefined && crc32(cache, 0) === row[2] ? cache : undefined;
    },
  };
};
