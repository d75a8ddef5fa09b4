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
/** A server may be asked for any number of paths, of any length. */
const MAX_REMEMBERED = { folders: 16_384, length: 1024 };

const top = /** @type {Entry} */ (pack.root.child('snapshot')?.child(manifest.mount));
if (manifest.server !== undefined) host.home = require('./home/place.js').home;
// An app with native code lives in its cache folder, so that the paths it hands over are real ones.
const cache = manifest.relocated ? require('./native/cache-folder.js').mountPoint() : undefined;
const base = cache ?? (isWindows ? 'C:\\snapshot' : '/snapshot');
const root = base + sep + manifest.mount;
const anchor = base.slice(base.lastIndexOf(sep) + 1);
/** @type {Map<string, Entry>} Folders by their path below the root. */
const folders = new Map().set('', top);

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
  /** @type {Home | undefined} A server's. Its overlay replaces `concerns`, `locate`, `pathOf` and `absolute`. */
  home: host.home,
  concerns,
  below,
  normalize,
  locate,
  /** @type {(folder: string) => Location} Locates a folder for the search for its package.json. */
  locateScope: locate,
  entryAt,
  /** What is packed at a path, whatever a home has there. */
  packedAt: entryAt,
  childOf,
  pathOf,
  absolute,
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
  const whole = isWindows || isRelative || !file.startsWith(root) ? normalize(file) : file;
  const redirected = mount.redirect?.(whole);
  if (redirected !== undefined) return redirected;
  const rest = below(whole);
  if (rest === undefined)
    return (isRelative && mount.cwd !== undefined) || file.startsWith(root + sep) ? whole : undefined;
  const found = find(rest, follow);
  if (found !== LEAVES_THE_APP) return found;
  const resolved = path.resolve(whole);
  return locate(resolved, follow) ?? resolved;
}

/** @param {string} file */
function normalize(file) {
  if (isWindows) return path.resolve(file.replace(/^\\\\[?.]\\(?=.:)/, '').replace(/^\\\\\?\\UNC\\/, '\\\\'));
  return path.resolve(file) + (file.endsWith('/') && path.resolve(file) !== '/' ? '/' : '');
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
    folder = stepAll(top, folderPath.split(sep), MAX_LINKS);
    const hasRoom = folders.size < MAX_REMEMBERED.folders && cut < MAX_REMEMBERED.length;
    if (typeof folder !== 'number' && hasRoom) folders.set(folderPath, folder);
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
  const entry = childOf(folder, name);
  if (entry === undefined) return uv().UV_ENOENT;
  if (!entry.isLink || links < 0) return entry;
  if (links === 0) return uv().UV_ELOOP;
  const target = stepAll(folder, entry.linkTarget.split('/'), links - 1);
  return target === LEAVES_THE_APP ? uv().UV_ENOENT : target;
}

/**
 * @param {Entry} folder
 * @param {string[]} names
 * @param {number} links
 */
function stepAll(folder, names, links) {
  /** @type {Entry | number} */
  let found = folder;
  for (let i = 0; i < names.length && typeof found !== 'number'; i++) found = step(found, names[i], links);
  return found;
}

/**
 * @param {Entry} folder
 * @param {string} name
 * @returns {Entry | undefined}
 */
function childOf(folder, name) {
  return folder.child(name) ?? (ignoresCase ? require('./letter-case.js')(folder, name) : undefined);
}

/**
 * @param {string} file
 * @returns {Entry | undefined}
 */
function entryAt(file) {
  const found = mount.locate(file);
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

/** @param {string} shipped a path as the build spells it */
function absolute(shipped) {
  return root + sep + (isWindows ? shipped.replaceAll('/', sep) : shipped);
}

module.exports = mount;
