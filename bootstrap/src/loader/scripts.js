// The packed files that the loaders deal with. They ask for each several times.
'use strict';

const mount = require('../mount.js');

/** @typedef {import('../backpack.js').Entry} Entry */

/** @type {Map<string, Entry>} By the path that the app is shown. */
const entries = new Map();
/** @type {Map<Entry, string>} */
const paths = new Map();

/**
 * @param {Entry} entry
 * @returns {string}
 */
function pathOfScript(entry) {
  let file = paths.get(entry);
  if (file === undefined) {
    paths.set(entry, (file = mount.pathOf(entry)));
    entries.set(file, entry);
  }
  return file;
}

/**
 * @param {string} file
 * @returns {Entry | undefined}
 */
function scriptAt(file) {
  const known = mount.redirect === undefined ? entries.get(file) : undefined;
  if (known !== undefined) return known;
  const entry = mount.entryAt(file);
  if (entry === undefined || entry.isFolder) return undefined;
  pathOfScript(entry);
  return entry;
}

/**
 * @param {string} file
 * @returns {Entry | undefined} nothing for a link, or another spelling of the script's path
 */
function scriptNamed(file) {
  const entry = scriptAt(file);
  return entry !== undefined && paths.get(entry) === file ? entry : undefined;
}

module.exports = { scriptAt, scriptNamed, pathOfScript };
