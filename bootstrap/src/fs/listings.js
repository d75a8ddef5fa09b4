// Packed folders, in the shapes that Node's directory bindings return.
'use strict';

const { sep } = require('node:path');
const mount = require('../mount.js');
const { answer } = require('./forms.js');

/** @typedef {import('../backpack.js').Entry} Entry */
/** @typedef {BufferEncoding | 'buffer' | undefined} Encoding */

const { UV_DIRENT_FILE, UV_DIRENT_DIR, UV_DIRENT_LINK } = host.internalBinding('constants').fs;

/**
 * @param {string} name
 * @param {Encoding} encoding
 */
function encode(name, encoding) {
  if (!encoding || encoding === 'utf8') return name;
  return encoding === 'buffer' ? Buffer.from(name) : Buffer.from(name).toString(encoding);
}

/** @param {Entry} entry */
function typeOf(entry) {
  if (entry.isLink) return UV_DIRENT_LINK;
  return entry.isFolder ? UV_DIRENT_DIR : UV_DIRENT_FILE;
}

/**
 * @param {Entry} folder
 * @param {Encoding} encoding
 * @param {boolean} withTypes
 */
function list(folder, encoding, withTypes) {
  const children = folder.children();
  const names = children.map((child) => encode(child.name, encoding));
  return withTypes ? [names, children.map(typeOf)] : names;
}

/**
 * Breadth first, as Node's own walk; a link to a folder is entered too.
 * @param {Entry} top
 * @param {Encoding} encoding
 * @param {boolean} withTypes
 */
function listDeep(top, encoding, withTypes) {
  const topPath = mount.pathOf(top);
  const folders = [{ folder: top, prefix: '' }];
  const found = [];
  for (const { folder, prefix } of folders) {
    for (const child of folder.children()) {
      found.push({ child, name: encode(withTypes ? child.name : prefix + child.name, encoding) });
      const target = child.isLink ? mount.entryAt(topPath + sep + prefix + child.name) : child;
      const isLoop = child.isLink && folders.some((seen) => seen.folder === target && prefix.startsWith(seen.prefix));
      if (target?.isFolder && !isLoop) folders.push({ folder: target, prefix: prefix + child.name + sep });
    }
  }
  const names = found.map(({ name }) => name);
  if (!withTypes) return names;
  const counts = folders.map(({ folder }) => folder.children().length);
  return [
    names,
    found.map(({ child }) => typeOf(child)),
    counts,
    folders.map(({ prefix }) => encode(prefix.slice(0, -1), encoding)),
  ];
}

/** @param {Entry} folder */
function handleOf(folder) {
  const unread = folder.children();
  return {
    read: (/** @type {any[]} */ ...args) =>
      answer(args, () => {
        const [encoding, count] = args;
        return unread.length === 0
          ? null
          : unread.splice(0, count).flatMap((child) => [encode(child.name, encoding), typeOf(child)]);
      }),
    close: (/** @type {any[]} */ ...args) => answer(args, () => undefined),
  };
}

module.exports = { encode, list, listDeep, handleOf };
