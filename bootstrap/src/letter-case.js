// Disks on Windows and macOS ignore letter case, and apps written there come to rely on it.
'use strict';

/** @typedef {import('./backpack.js').Entry} Entry */

/** @type {Map<Entry, Map<string, Entry>>} */
const byFoldedName = new Map();

/** @param {string} name */
const fold = (name) => name.normalize().toLowerCase();

/**
 * @param {Entry} folder
 * @param {string} name
 */
module.exports = function childInAnyCase(folder, name) {
  let children = byFoldedName.get(folder);
  if (children === undefined) {
    children = folder.children().reduce((map, child) => map.set(fold(child.name), child), new Map());
    byFoldedName.set(folder, children);
  }
  return children.get(fold(name));
};
