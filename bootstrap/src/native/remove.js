// Removes a tree in the cache. `fs.rm` can't: where the app is mounted there, it would meet the backpack.
'use strict';

const { join } = require('node:path');
const disk = require('../fs/disk.js');

/** @param {string} tree */
module.exports = function remove(tree) {
  const isFolder = (disk.lstat(tree, false, undefined, true)[1] & 0o170000) === 0o040000;
  if (!isFolder) return disk.unlink(tree);
  for (const name of disk.readdir(tree, 'utf8', false)) remove(join(tree, name));
  return disk.rmdir(tree);
};
