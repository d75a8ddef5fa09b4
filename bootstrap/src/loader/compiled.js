// What the build attached to a module: its resolved specifiers, and V8's code cache.
// docs/backpack-format.md gives the layout.
'use strict';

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

module.exports = { compiledOf };
