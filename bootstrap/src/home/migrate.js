// What earlier releases stored: the notes of format 1, and native code's files in the cache.
// A step removes its source last, so the next start finishes what a kill cut short.
'use strict';

const { dirname, join } = require('node:path');
const attempt = require('../attempt.js');
const mount = require('../mount.js');
const disk = require('../disk/bindings.js');
const { statsOf, namesIn, readText, remove, uniqueName } = require('../disk/files.js');
const { home, hidden, shippedCheckout, fileOf } = require('./layout.js');
const { fromNoted, fileAt, entryOf, hashOfEntry } = require('./entries.js');
const { make, displace } = require('./folders.js');
const { keep } = require('./lock.js');
const merge = require('./merge.js');
const record = require('./record.js');
const say = require('./say.js');

/**
 * @param {string} folder
 * @returns {string[]} the shipped paths that have a mark
 */
const marksIn = (folder, above = '') =>
  namesIn(folder).flatMap((name) =>
    statsOf(join(folder, name))?.isFolder
      ? marksIn(join(folder, name), `${above}${name}/`)
      : above + name.replace(/\.mark$/, ''),
  );

/**
 * Format 1 doesn't say where its paths start. A workspace's member may have shipped without the workspace's root.
 * @param {string[]} paths
 * @returns {(path: string) => string} what gives each its shipped path in this build
 */
function rootOf(paths) {
  const wasAlone =
    !paths.some((path) => path.startsWith(`${shippedCheckout}/`)) && paths.some((path) => entryOf(fromNoted(path)));
  return wasAlone ? fromNoted : (path) => path;
}

/** Format 1 marked what was deleted or rewritten, and listed the copies that it made for native code. */
function readNotes() {
  const marks = join(hidden, 'released');
  const copies = join(hidden, 'copies.jsonl');
  const drafts = join(hidden, 'drafts');
  const marked = marksIn(marks);
  /** @type {{ path: string, sha256: string }[]} */
  const listed = (readText(copies) ?? '')
    .split('\n')
    .map((line) => attempt(() => JSON.parse(line)))
    .filter((copy) => copy?.path);
  const shippedAs = rootOf(marked.concat(listed.map((copy) => copy.path)));
  /** @type {Map<string, string>} */
  const hashes = new Map();
  marked.map(shippedAs).forEach((path) => {
    const entry = entryOf(path);
    const isThere = statsOf(fileAt(path)) !== undefined;
    if (!entry?.isFolder || entry.second === 0)
      hashes.set(path, entry && (isThere || entry.isFolder) ? hashOfEntry(entry) : '');
  });
  listed.forEach((copy) => {
    const path = shippedAs(copy.path);
    // There, an absent copy without a mark was no deletion.
    if (hashes.has(path) || statsOf(fileAt(path)) !== undefined) hashes.set(path, copy.sha256);
  });
  record.append(
    Array.from(hashes, ({ 0: path, 1: hash }) => ({ path, id: uniqueName(), after: record.rowAt(path)?.id, hash })),
  );
  namesIn(drafts).forEach(
    (name) =>
      statsOf(join(drafts, name))?.size &&
      displace(join(drafts, name), join('drafts', name), 'it is a write that an earlier build never finished'),
  );
  [marks, copies, drafts].forEach((note) => statsOf(note) && remove(note));
}

/** The cache keeps its files, for an executable of the earlier release. */
function takeFromCache() {
  const leftovers = require('../native/leftovers.js');
  const taking = join(hidden, 'taking');
  const taken = join(hidden, 'taken');
  const { folder = '', files = [] } = (statsOf(taken) === undefined && leftovers.find()) || {};
  if (statsOf(taking) !== undefined) remove(taking);
  files.forEach((file) => {
    const draft = taking + fileOf(mount.base + file.slice(folder.length)).slice(home.folder.length);
    keep();
    make(dirname(draft));
    disk.copyFile(file, draft, 0);
  });
  if (files.length > 0) {
    say(`copies what native code wrote in ${folder} to ${home.folder}.`);
    disk.rename(taking, taken);
  }
  if (statsOf(taken) === undefined) return;
  leftovers.markTaken();
  merge(taken);
}

module.exports = function migrate() {
  readNotes();
  takeFromCache();
};
