// One place has up to three paths: the canonical one below /snapshot, the one that the app is shown, and the disk's.
'use strict';

const { basename, dirname, sep } = require('node:path');
const mount = require('../mount.js');

/** @typedef {[from: string, to: string][]} Prefixes The first that fits counts. */

const { manifest } = host;
const home = /** @type {HomePlace} */ (host.home);
const isWindows = sep === '\\';
const ignoresCase = process.platform !== 'linux';
const hidden = `${home.folder}${sep}.jpkg`;
const shippedCheckout = (manifest.server ?? manifest.package)?.checkout ?? '';
/** The canonical path of the app's own package, which a server's home stands for. */
const checkout = shippedCheckout === '' ? mount.root : mount.root + sep + shippedCheckout.replaceAll('/', sep);
const base = mount.realBase;

/** @type {Prefixes} */
const toDisk = manifest.server
  ? [
      [checkout, home.folder],
      [mount.root, `${hidden}${sep}workspace`],
      [mount.base, `${hidden}${sep}beside`],
    ]
  : [[mount.base, home.folder]];
/** @type {Prefixes} */
const toShown = base === undefined ? [] : [[mount.base, base]];
if (home.isShown) toShown.unshift([checkout, home.folder]);
/** @type {Prefixes} A server's hidden folders come before the home that holds them. */
const toCanonical = [[mount.base, mount.base]];
toDisk.forEach((pair) => toCanonical.unshift([pair[1], pair[0]]));
if (base !== undefined) toCanonical.unshift([base, mount.base]);

/**
 * @param {string} file
 * @param {string} folder
 */
function isIn(file, folder) {
  if (file.length < folder.length || (file.length > folder.length && file[folder.length] !== sep)) return false;
  return (
    file.startsWith(folder) || (ignoresCase && file.slice(0, folder.length).toLowerCase() === folder.toLowerCase())
  );
}

/**
 * @param {Prefixes} prefixes
 * @param {string} file
 */
function swap(prefixes, file) {
  for (let i = 0; i < prefixes.length; i++) {
    if (isIn(file, prefixes[i][0])) return prefixes[i][1] + file.slice(prefixes[i][0].length);
  }
  return undefined;
}

/**
 * @param {string} file an absolute path
 * @param {boolean} [mayBorrow] whether a folder above a server's home may stand for one above its checkout
 * @returns {string | undefined} nothing if it is none of the app's
 */
function canonical(file, mayBorrow = false) {
  // A path without a drive gets the current one, so the snapshot answers on every drive.
  const found =
    swap(toCanonical, file) ??
    (isWindows && isIn(file.slice(1), mount.base.slice(1)) ? mount.base + file.slice(mount.base.length) : undefined);
  return (
    found ??
    (mayBorrow && home.isShown && shippedCheckout !== ''
      ? require('./borrowed.js')(file, home.folder, checkout)
      : undefined)
  );
}

/** Names that no path or URL of the home lacks. */
const anchors = [basename(dirname(home.folder)), basename(base ?? mount.base)];

/** @param {string} file */
function concerns(file) {
  if (manifest.server === undefined) return file.includes(anchors[0]) || file.includes(anchors[1]);
  return (
    isWindows ||
    file[0] !== '/' ||
    shippedCheckout !== '' ||
    /\/\.{0,2}\//.test(file) ||
    swap(toCanonical, file) !== undefined
  );
}

/** @param {string} inner a canonical path */
const spell = (inner) => swap(toShown, inner) ?? inner;
/** @param {string} inner a canonical path */
const fileOf = (inner) => /** @type {string} */ (swap(toDisk, inner));

module.exports = {
  home,
  hidden,
  checkout,
  shippedCheckout,
  spellings: toCanonical.map((pair) => pair[0]),
  isIn,
  concerns,
  canonical,
  spell,
  fileOf,
};
