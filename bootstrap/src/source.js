// The text of packed modules, as Node's loaders read it.
'use strict';

const mount = require('./mount.js');
const { Module, kIsExecuting } = require('./internals.js').internal('modules/cjs/loader');

/** @typedef {import('./backpack.js').Entry} Entry */

/** @type {Entry | undefined} */
let lastRead;
let lastSource = '';

/**
 * A script that shipped is loaded from the executable, whatever the home has at its path.
 * @param {string} file
 * @returns {Entry | undefined}
 */
function toLoad(file) {
  const found = mount.forLoader(() => mount.locate(file));
  if (typeof found !== 'object' || found.isFolder) return undefined;
  mount.home?.passOver(found);
  return found;
}

/**
 * Hooks of all kinds read a module through `fs`, between its entry in the cache and its start.
 * @param {string} file
 */
function isLoading(file) {
  const module = Module._cache[file];
  return module?.loaded === false && !module[kIsExecuting];
}

/**
 * Reads a file as text, and remembers it for `isSourceOf`.
 * @param {Entry} entry
 */
function sourceOf(entry) {
  lastRead = entry;
  return (lastSource = entry.text());
}

/**
 * V8 checks only the length of a source against its cache, and a loader hook may have changed the text.
 * @param {Entry} entry
 * @param {string} source
 */
function isSourceOf(entry, source) {
  const packed = entry === lastRead ? lastSource : entry.text();
  lastRead = undefined;
  lastSource = '';
  return source === packed || (packed[0] === '\ufeff' && source === packed.slice(1));
}

module.exports = { toLoad, isLoading, sourceOf, isSourceOf };
