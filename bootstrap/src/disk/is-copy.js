'use strict';

const disk = require('./bindings.js');
const { statsOf } = require('./files.js');

const STEP = 1024 * 1024;

/**
 * @param {import('../backpack.js').Entry} entry
 * @param {string} file
 * @returns {boolean} whether the file or link on the disk holds just what the packed one does
 */
module.exports = function isCopyOf(entry, file) {
  const stats = statsOf(file);
  if (entry.isLink) return stats?.isLink === true && disk.readlink(file, 'utf8') === entry.linkTarget;
  if (entry.isFolder || !stats?.isFile || stats.size !== entry.size) return false;
  const slice = entry.open();
  const buffer = Buffer.allocUnsafe(Math.min(STEP, entry.size));
  const fd = disk.open(file, 0, 0);
  try {
    for (let at = 0, count; at < entry.size; at += count) {
      count = disk.read(fd, buffer, 0, Math.min(buffer.length, entry.size - at), at);
      if (count === 0 || !buffer.subarray(0, count).equals(slice(at, at + count))) return false;
    }
    return true;
  } finally {
    disk.close(fd);
  }
};
