// Prints a line for each entry of each backpack, as the bootstrap's reader sees it.
'use strict';

const { readFileSync } = require('node:fs');

const [loader, ...files] = process.argv.slice(2);
const { Backpack } = require(loader)('backpack.js');

/** @param {Buffer | string | undefined} data */
const hex = (data) => (data === undefined ? '-' : Buffer.from(data).toString('hex'));

/**
 * @param {any} folder
 * @param {any} twin the same folder in a second reader, which is only ever searched
 * @param {string} prefix
 */
function list(folder, twin, prefix) {
  for (const { name } of folder.children()) {
    const entry = twin.child(name);
    if (twin.child(`${name}\0`) !== undefined) throw new Error(`found a name that is not there: ${name}`);
    const line = `${hex(prefix + name)} ${entry.mode.toString(8)}`;
    if (entry.isFolder) {
      console.log(line);
      list(folder.child(name), entry, `${prefix}${name}/`);
    } else if (entry.isLink) {
      console.log(line, hex(entry.linkTarget));
    } else {
      console.log(line, hex(entry.bytes()), hex(entry.open()(entry.size >> 1, entry.size)), hex(entry.attachment()));
    }
  }
}

for (const [number, file] of files.entries()) {
  const bytes = readFileSync(file);
  const open = () => new Backpack((/** @type {number} */ start, /** @type {number} */ end) => bytes.subarray(start, end));
  console.log(number, open().digest);
  list(open().root, open().root, `${number}/`);
}
