// Packed folders, in the shapes that Node's directory bindings return.
'use strict';

const { sep } = require('node:path');
const mount = require('../mount.js');
const disk = require('../disk/bindings.js');
const { answer } = require('./forms.js');

/** @typedef {import('../backpack.js').Entry} Entry */
/** @typedef {BufferEncoding | 'buffer' | undefined} Encoding */
/** @typedef {{ name: string | Buffer, type: number }} Row */

const binding = host.internalBinding('fs');
const { UV_DIRENT_FILE, UV_DIRENT_DIR, UV_DIRENT_LINK } = host.internalBinding('constants').fs;

/**
 * @param {string} name
 * @param {Encoding} encoding
 */
function encode(name, encoding) {
  if (!encoding || encoding === 'utf8') return name;
  return encoding === 'buffer' ? Buffer.from(name) : Buffer.from(name).toString(encoding);
}

/**
 * @param {Entry} entry
 * @param {Encoding} encoding
 * @returns {Row}
 */
function rowOf(entry, encoding) {
  const type = entry.isLink ? UV_DIRENT_LINK : entry.isFolder ? UV_DIRENT_DIR : UV_DIRENT_FILE;
  return { name: encode(entry.name, encoding), type };
}

/**
 * @param {Entry} folder
 * @param {Encoding} encoding
 */
const rowsOf = (folder, encoding) => folder.children().map((child) => rowOf(child, encoding));

/**
 * @param {Row[]} rows
 * @param {boolean} withTypes
 */
function list(rows, withTypes) {
  const names = rows.map(({ name }) => name);
  return withTypes ? [names, rows.map(({ type }) => type)] : names;
}

/**
 * Breadth first, as Node's own walk; a link to a folder is entered too.
 * @param {string} top
 * @param {Encoding} encoding
 * @param {boolean} withTypes
 */
function listDeep(top, encoding, withTypes) {
  const folders = [{ prefix: '', real: binding.realpath(top, 'utf8'), count: 0 }];
  /** @type {Row[]} */
  const rows = [];
  for (let at = 0; at < folders.length; at++) {
    const { prefix } = folders[at];
    const { 0: names, 1: types } = binding.readdir(top + sep + prefix, 'utf8', true);
    folders[at].count = names.length;
    for (let i = 0; i < names.length; i++) {
      const file = top + sep + prefix + names[i];
      rows.push({ name: encode(withTypes ? names[i] : prefix + names[i], encoding), type: types[i] });
      if (types[i] === UV_DIRENT_FILE || binding.internalModuleStat(file) !== 1) continue;
      const real = binding.realpath(file, 'utf8');
      const isLoop =
        types[i] === UV_DIRENT_LINK && folders.some((seen) => seen.real === real && prefix.startsWith(seen.prefix));
      if (!isLoop) folders.push({ prefix: prefix + names[i] + sep, real, count: 0 });
    }
  }
  if (!withTypes) return list(rows, false);
  const places = folders.map(({ prefix }) => encode(prefix.slice(0, -1), encoding));
  return /** @type {unknown[]} */ (list(rows, true)).concat([folders.map(({ count }) => count), places]);
}

/** @param {(encoding: Encoding) => Row[]} listing */
function handleOf(listing) {
  /** @type {Row[] | undefined} */
  let unread;
  return {
    read: (/** @type {any[]} */ ...args) =>
      answer(args, () => {
        unread ??= listing(args[0]);
        return unread.length === 0 ? null : unread.splice(0, args[1]).flatMap(({ name, type }) => [name, type]);
      }),
    close: (/** @type {any[]} */ ...args) => answer(args, () => undefined),
  };
}

/**
 * @param {NonNullable<ReturnType<Home['contentsOf']>>} contents
 * @param {Encoding} encoding
 */
function merge({ packed, folder }, encoding) {
  const { 0: names, 1: types } = folder === undefined ? [[], []] : disk.readdir(folder, 'buffer', true);
  /** @type {Map<string, Row>} By the name's bytes, which sort as the disk's own listing does. */
  const rows = new Map();
  packed.forEach((entry) => rows.set(Buffer.from(entry.name).toString('latin1'), rowOf(entry, encoding)));
  names.forEach((/** @type {Buffer} */ name, /** @type {number} */ i) =>
    rows.set(name.toString('latin1'), {
      name: encoding === 'buffer' ? name : name.toString(encoding ?? undefined),
      type: types[i],
    }),
  );
  const keys = Array.from(rows.keys()).filter((key) => !/^\.jpkg($|-\d)/.test(key));
  return keys.sort().map((key) => /** @type {Row} */ (rows.get(key)));
}

/**
 * @param {import('./dispatch.js').Call} call
 * @returns {(() => unknown) | undefined} what answers it, if both the backpack and the home have a say
 */
function ofHome({ name, file, args }) {
  if (name === 'readdirRecursive') {
    const isOurs = mount.isInApp(mount.normalize(file)) && binding.internalModuleStat(file) === 1;
    return isOurs ? () => listDeep(file, args[1], args[2]) : undefined;
  }
  const contents = mount.home?.contentsOf(file);
  if (contents === undefined) return undefined;
  return name === 'readdir'
    ? () => list(merge(contents, args[1]), args[2])
    : () => handleOf((encoding) => merge(contents, encoding));
}

module.exports = { encode, rowOf, rowsOf, list, listDeep, handleOf, ofHome };
