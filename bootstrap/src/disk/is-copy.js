'use strict';

const disk = require('./bindings.js');
const { statsOf } = require('./files.js');
const eachPart = require('./parts.js');

/**
 * @param {import('../backpack.js').Entry} entry
 * @param {string} file
 * @returns {boolean} whether the file or link on the disk holds just what the packed one does
 */
module.exports = function isCopyOf(entry, file) {
  const stats = statsOf(file);
  if (entry.isLink) return stats?.isLink === true && disk.readlink(file, 'utf8') === entry.linkTarget;
  if (entry.isFolder || !stats?.isFile || stats.size !== entry.size) return false;
  /** @type {Buffer | undefined} */
  let buffer;
  const fd = disk.open(file, 0, 0);
  try {
    return eachPart(entry, (part) => {
      buffer ??= Buffer.allocUnsafe(part.length);
      return part.equals(buffer.subarray(0, disk.read(fd, buffer, 0, part.length, -1)));
    });
  } finally {
    disk.close(fd);
  }
};
