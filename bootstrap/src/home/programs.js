// A server's paths in the words of another program. Data is put in the home, where the program may
// change it. Code never lies there, so the program gets the path of its copy in the cache.
'use strict';

const path = require('node:path');
const mount = require('../mount.js');
const { asPattern } = require('../children/shell-words.js');
const disk = require('../fs/disk.js');
const { home } = require('./place.js');
const { checkout, roleOf, eachOwn } = require('./layout.js');
const { spotOf, shownAt } = require('./overlay.js');

/** @typedef {import('../backpack.js').Entry} Entry */

const isWindows = path.sep === '\\';
const folders = [home.folder, mount.root].map((folder) =>
  folder
    .split(path.sep)
    .map(asPattern)
    .join(isWindows ? '[\\\\/]' : '/'),
);
/** One of the app's folders where a path starts, as in `--in=HOME` or `-IHOME`, and the rest of the text. */
const ABSOLUTE = new RegExp(`(?<=^|[^\\w/.-]|^-\\w|file://)(?:${folders.join('|')})(?![\\w.-])`, isWindows ? 'gi' : 'g');
/** A whole word, or the value in `--name=value`. */
const RELATIVE = /^(["']?(?:-[\w-]+=["']?)?)([^-"'$%*?=][^"'$%*?=]*)["']?$/;
const PATH_END = /[\s"':;,|&)]|$/g;

/** @param {Entry} folder */
function holdsCode(folder) {
  let holds = false;
  eachOwn(folder, (_, { isCode }) => (holds ||= isCode));
  return holds;
}

/**
 * Makes what the app sees at a path visible to a program.
 * @param {string} file
 * @returns {string | undefined} the path to give it, if not the same
 */
function realize(file) {
  const spot = spotOf(file);
  if (spot === undefined) return undefined;
  const packed = shownAt(spot);
  if (packed === undefined) {
    require('./writes.js').prepare(file, false);
    return spot.isDirect ? undefined : spot.file;
  }
  if (spot.isBorrowed && disk.existsSync(spot.file)) return undefined;
  const isData = !roleOf(packed).isInstalled && (packed === checkout || !holdsCode(packed));
  if (isData && !spot.isBorrowed && require('./copies.js').provide(packed)) return spot.isDirect ? undefined : spot.file;
  const { extract, extractForNativeCode } = require('../native/extract.js');
  if (!isData) extractForNativeCode(mount.top);
  return extract(packed);
}

/**
 * @param {string} text
 * @param {number} start of a path in it
 * @param {number} least where the path ends at the earliest
 * @returns {number} where it ends. A name may hold a space, so the longest that is packed counts.
 */
function endOfPath(text, start, least) {
  const ends = Array.from(text.slice(least).matchAll(PATH_END), ({ index }) => least + index);
  return ends.findLast((end) => spotOf(text.slice(start, end))?.entry !== undefined) ?? ends[0];
}

/**
 * @param {string} text a word of a command, or a variable
 * @param {(path: string, at: number) => string} quote
 * @param {string | undefined} folder the program's working folder, if the text may be a relative path
 */
function translate(text, quote, folder) {
  let result = '';
  let done = 0;
  for (const { index, 0: found } of text.matchAll(ABSOLUTE)) {
    if (index < done) continue;
    const end = endOfPath(text, index, index + found.length);
    const file = text.slice(index, end);
    // A variable such as PWD names the home to every program, and few of them look into it.
    const real = folder === undefined && file === home.folder ? undefined : realize(file);
    result += text.slice(done, index) + (real === undefined ? file : quote(real, index));
    done = end;
  }
  const { 1: before, 2: word } = (done === 0 && folder !== undefined && RELATIVE.exec(text)) || [];
  if (word === undefined || path.isAbsolute(word)) return result + text.slice(done);
  const file = path.resolve(`${folder}`, word);
  // A plain word, such as `build`, is more often a command than a path.
  if (!/[./\\]/.test(word)) {
    const spot = spotOf(file);
    if (spot?.entry && !spot.isBorrowed && home.shared === undefined) require('./copies.js').provide(spot.entry);
    return text;
  }
  const real = realize(file);
  return real === undefined ? text : before + quote(real, before.length) + text.slice(before.length + word.length);
}

/** @param {string} text */
const mentionsApp = (text) =>
  text.search(ABSOLUTE) >= 0 || text.split(/[\s"'=]+/).some((word) => mount.entryAt(word) !== undefined);

/**
 * @param {string} folder a packed one
 * @returns {string} the real folder for a program to work in
 */
function workingFolder(folder) {
  const { entry, file, isBorrowed } = /** @type {import('./overlay.js').Spot} */ (spotOf(folder));
  const isOwn = entry !== undefined && !roleOf(entry).isInstalled;
  if (isOwn && !isBorrowed) require('./copies.js').provide(entry);
  if (isOwn && disk.internalModuleStat(file) === 1) return file;
  return require('../native/extract.js').extractForNativeCode(/** @type {Entry} */ (entry));
}

module.exports = { translate, mentionsApp, workingFolder };
