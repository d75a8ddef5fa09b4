// Moves a file or a folder on the disk, to another device too.
'use strict';

const { join } = require('node:path');
const disk = require('./bindings.js');
const { statsOf, namesIn, remove, uniqueName } = require('./files.js');

/**
 * @param {string} from
 * @param {string} to
 */
function copy(from, to) {
  const stats = statsOf(from);
  if (stats?.isLink) return disk.symlink(disk.readlink(from, 'utf8'), to, 0);
  if (!stats?.isFolder) return disk.copyFile(from, to, 0);
  disk.mkdir(to, stats.mode & 0o777, false);
  return namesIn(from).forEach((name) => copy(join(from, name), join(to, name)));
}

/**
 * @param {string} from
 * @param {string} to
 */
module.exports = function move(from, to) {
  try {
    disk.rename(from, to);
  } catch (/** @type {any} */ error) {
    if (error.code !== 'EXDEV') throw error;
    const draft = `${to}.${uniqueName()}`;
    copy(from, draft);
    disk.rename(draft, to);
    remove(from);
  }
};
