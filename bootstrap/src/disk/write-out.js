'use strict';

const disk = require('./bindings.js');
const eachPart = require('./parts.js');

const { O_WRONLY, O_CREAT, O_TRUNC, O_EXCL } = host.internalBinding('constants').fs;

/**
 * Writes a packed file to the disk, a part at a time.
 * @param {import('../backpack.js').Entry} entry
 * @param {string | Buffer} dest
 * @param {boolean} exclusive
 * @param {boolean} [obeysUmask] whether the file gets the mode of one that the app makes
 */
module.exports = function writeOut(entry, dest, exclusive, obeysUmask = false) {
  const fd = disk.open(dest, O_WRONLY | O_CREAT | (exclusive ? O_EXCL : O_TRUNC), entry.mode & 0o777);
  try {
    eachPart(entry, (part) => {
      for (let at = 0; at < part.length; ) at += disk.writeBuffers(fd, [part.subarray(at)], null);
    });
    const { 1: mode } = disk.fstat(fd, false, undefined, false);
    const allowed = obeysUmask ? mode | ((mode & 0o444) >> 2) : 0o777;
    if ((mode & 0o170000) === 0o100000) disk.fchmod(fd, entry.mode & allowed & 0o777);
  } finally {
    disk.close(fd);
  }
};
