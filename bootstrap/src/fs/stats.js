// Packed entries as the arrays that Node makes its Stats objects from.
'use strict';

const disk = require('../disk/bindings.js');

const DEVICE = 0x6a706b67;
const BLOCK_SIZE = 4096;
const FIELDS = 18;
const MTIME = 12;
const CTIME = 14;
/** An image or a store may date its files to a fixed day long ago, which is no build's time. */
const EARLIEST_BUILD = 1.6e9;

/** @type {number[] | undefined} Seconds and nanoseconds. */
let time;

/** The executable's own time stands for all, so that ETags and caches change with each release. */
function executableTime() {
  const stats = disk.stat(process.execPath, false, undefined, false);
  const field = host.manifest.server !== undefined && stats?.[MTIME] < EARLIEST_BUILD ? CTIME : MTIME;
  return [stats?.[field] ?? 0, stats?.[field + 1] ?? 0];
}

/** In seconds. */
const packedTime = () => (time ??= executableTime())[0] + time[1] / 1e9;

/**
 * @param {{ id: number, mode: number, size: number }} entry
 * @param {boolean} bigint
 */
function statsOf({ id, mode, size }, bigint) {
  time ??= executableTime();
  const uid = process.getuid?.() ?? 0;
  const gid = process.getgid?.() ?? 0;
  const fields = [DEVICE, mode, 1, uid, gid, 0, BLOCK_SIZE, id + 1, size, Math.ceil(size / 512)];
  const stats = bigint ? new BigInt64Array(FIELDS) : new Float64Array(FIELDS);
  for (let i = 0; i < FIELDS; i++) stats[i] = (bigint ? BigInt : Number)(i < fields.length ? fields[i] : time[i % 2]);
  return stats;
}

module.exports = { statsOf, packedTime };
