// Packed entries as the arrays that Node makes its Stats objects from.
'use strict';

const disk = require('./disk.js');

const DEVICE = 0x6a706b67;
const BLOCK_SIZE = 4096;
const MTIME = 12;

/** @type {number[] | undefined} */
let times;

/** The executable's own time stands for all, so that ETags and caches change with each release. */
function executableTimes() {
  const stats = disk.stat(process.execPath, false, undefined, false);
  const modified = [stats?.[MTIME] ?? 0, stats?.[MTIME + 1] ?? 0];
  return [...modified, ...modified, ...modified, ...modified];
}

/**
 * @param {{ id: number, mode: number, size: number }} entry
 * @param {boolean} bigint
 */
module.exports = function statsOf({ id, mode, size }, bigint) {
  times ??= executableTimes();
  const owner = [process.getuid?.() ?? 0, process.getgid?.() ?? 0];
  const fields = [DEVICE, mode, 1, ...owner, 0, BLOCK_SIZE, id + 1, size, Math.ceil(size / 512), ...times];
  return bigint ? new BigInt64Array(fields.map(BigInt)) : new Float64Array(fields);
};
