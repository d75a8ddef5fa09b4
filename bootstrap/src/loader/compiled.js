// What the build attached to a module: its resolved specifiers, and V8's code cache.
// docs/backpack-format.md gives the layout.
'use strict';

const mount = require('../mount.js');

/** @typedef {import('../backpack.js').Entry} Entry */
/**
 * @typedef {object} Compiled
 * @property {Record<string, string>} required shipped paths by specifier
 * @property {Record<string, string>} imported
 * @property {'commonjs' | 'module' | undefined} format what the code cache was compiled as
 * @property {boolean} sourceless whether the file holds only a blank of its source
 * @property {Buffer | undefined} cache
 */

const FORMATS = /** @type {const} */ ([undefined, 'commonjs', 'module']);
const HEADER_SIZE = 8;

/** @type {Map<Entry, Compiled | undefined>} */
const records = new Map();
/** @type {Entry | undefined} */
let lastRead;
let lastSource = '';

/**
 * @param {Entry} entry
 * @returns {Compiled | undefined}
 */
function compiledOf(entry) {
  if (records.has(entry)) return records.get(entry);
  const bytes = /** @type {any} */ (entry.attachment());
  let record;
  if (bytes !== undefined) {
    const tableEnd = HEADER_SIZE + (bytes[0] | (bytes[1] << 8) | (bytes[2] << 16) | (bytes[3] << 24));
    const { 0: required, 1: imported } = JSON.parse(bytes.utf8Slice(HEADER_SIZE, tableEnd));
    const format = FORMATS[bytes[4]];
    record = {
      required,
      imported,
      format,
      sourceless: bytes[5] === 1,
      cache: format && bytes.subarray((tableEnd + 7) & ~7),
    };
  }
  records.set(entry, record);
  return record;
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

/** @param {string} shipped a path as the build spells it */
function absolute(shipped) {
  return mount.absolute(shipped);
}

/** @type {boolean | undefined} */
let resolvesAsBuilt;

/** Whether the build's answers hold under this thread's flags. */
function tableApplies() {
  if (resolvesAsBuilt === undefined) {
    const { getOptionValue } = require('../internals.js').internal('options');
    resolvesAsBuilt =
      getOptionValue('--conditions').length === 0 &&
      !getOptionValue('--preserve-symlinks') &&
      !getOptionValue('--no-addons') &&
      process.features.require_module;
  }
  return resolvesAsBuilt && mount.redirect === undefined;
}

module.exports = { compiledOf, sourceOf, isSourceOf, absolute, tableApplies };
