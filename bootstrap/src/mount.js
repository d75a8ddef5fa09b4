// Where the backpack stands among the paths of this machine, and what a path names there.
'use strict';

const path = require('node:path');
const { pack } = require('./payload.js');

/** @typedef {import('./backpack.js').Entry} Entry */
/**
 * What a path names: a packed entry, a libuv error for a packed place that has none, or a path on
 * the disk to use in its stead. `undefined` means that the path has nothing to do with the app.
 * @typedef {Entry | number | string | undefined} Location
 */

// Loading this binding is slow, and many starts meet no error.
const uv = () => host.internalBinding('uv');
const { manifest } = host;
const { sep } = path;
const isWindows = sep === '\\';
const ignoresCase = process.platform !== 'linux';
const MAX_LINKS = 40;
const LEAVES_THE_APP = 0;

const top = /** @type {Entry} */ (pack.root.child('snapshot')?.child(manifest.mount));
// An app with native code lives in its cache folder, so that the paths it hands over are real ones.
const cache = manifest.relocated ? require('./native/cache-folder.js').mountPoint() : undefined;
const base = cache ?? (isWindows ? 'C:\\snapshot' : '/snapshot');
const root = base + sep + manifest.mount;
const anchor = base.slice(base.lastIndexOf(sep) + 1);
/** @type {Map<string, Entry>} Folders by their path below the root. */
const folders = new Map([['', top]]);

const mount = {
  top,
  /** The folder that holds the root. */
  base,
  root,
  relocated: cache !== undefined,
  /** @type {string | undefined} The working folder, while it is a packed one. */
  cwd: undefined,
  /** @type {((file: string) => string | undefined) | undefined} */
  redirect: undefined,
  concerns,
  below,
  locate,
  entryAt,
  pathOf,
};

/**
 * A test cheap enough for every fs call. False means that the path is surely the disk's.
 * @param {string} file
 */
function concerns(file) {
  if (file.includes(anchor) || mount.cwd !== undefined) return true;
  return isWindows && file.toLowerCase().includes(anchor);
}

/**
 * @param {string} file an absolute path
 * @returns {string | undefined} the rest of it, from the separator after the root
 */
function below(file) {
  const edge = file[root.length];
  if (edge !== undefined && edge !== sep) return undefined;
  if (file.startsWith(root)) return file.slice(root.length);
  if (!isWindows) return undefined;
  // A path without a drive gets the current one, so the snapshot answers on every drive.
  const from = mount.relocated ? 0 : 1;
  return file.slice(from, root.length).toLowerCase() === root.slice(from).toLowerCase()
    ? file.slice(root.length)
    : undefined;
}

/**
 * @param {string} file
 * @param {boolean} [follow] whether to follow a link in the last segment
 * @returns {Location}
 */
function locate(file, follow = true) {
  if (!concerns(file) || file === '') return undefined;
  const isRelative = !path.isAbsolute(file);
  const absolute = isWindows || isRelative || !file.startsWith(root) ? normalize(file) : file;
  const redirected = mount.redirect?.(absolute);
  if (redirected !== undefined) return redirected;
  const rest = below(absolute);
  if (rest === undefined)
    return (isRelative && mount.cwd !== undefined) || file.startsWith(root + sep) ? absolute : undefined;
  const found = find(rest, follow);
  if (found !== LEAVES_THE_APP) return found;
  const resolved = path.resolve(absolute);
  return locate(resolved, follow) ?? resolved;
}

/** @param {string} file */
function normalize(file) {
  if (isWindows) return path.resolve(file.replace(/^\\\\[?.]\\(?=.:)/, ''));
  return path.resolve(file) + (file.endsWith('/') ? '/' : '');
}

/**
 * @param {string} rest
 * @param {boolean} follow
 * @returns {Entry | number}
 */
function find(rest, follow) {
  if (rest === '') return top;
  const cut = rest.lastIndexOf(sep);
  const folderPath = rest.slice(0, cut);
  let folder = /** @type {Entry | number | undefined} */ (folders.get(folderPath));
  if (folder === undefined) {
    folder = find(folderPath, true);
    if (typeof folder !== 'number') folders.set(folderPath, folder);
  }
  return step(folder, rest.slice(cut + 1), follow ? MAX_LINKS : -1);
}

/**
 * @param {Entry | number} folder
 * @param {string} name
 * @param {number} links how many more may be followed, or -1 to stop at one
 * @returns {Entry | number}
 */
function step(folder, name, links) {
  if (typeof folder === 'number') return folder;
  if (!folder.isFolder) return isWindows ? uv().UV_ENOENT : uv().UV_ENOTDIR;
  if (name === '' || name === '.') return folder;
  if (name === '..') return folder === top ? LEAVES_THE_APP : /** @type {Entry} */ (folder.parent);
  const entry = folder.child(name) ?? (ignoresCase ? require('./letter-case.js')(folder, name) : undefined);
  if (entry === undefined) return uv().UV_ENOENT;
  if (!entry.isLink || links < 0) return entry;
  if (links === 0) return uv().UV_ELOOP;
  /** @type {Entry | number} */
  let target = folder;
  for (const part of entry.linkTarget.split('/')) target = step(target, part, links - 1);
  return target === LEAVES_THE_APP ? uv().UV_ENOENT : target;
}

/** @param {string} file */
function entryAt(file) {
  const found = locate(file);
  return typeof found === 'object' ? found : undefined;
}

/**
 * @param {Entry} entry
 * @param {string} [under] what stands for the root
 * @returns {string}
 */
function pathOf(entry, under = root) {
  return entry === top ? under : pathOf(/** @type {Entry} */ (entry.parent), under) + sep + entry.name;
}

module.exports = mount;
