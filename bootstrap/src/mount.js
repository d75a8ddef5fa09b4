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
/** With a home, paths are canonical below /snapshot, and the home says how the app spells them. */
const base = (host.home === undefined ? host.cache : undefined) ?? (isWindows ? 'C:\\snapshot' : '/snapshot');
const root = base + sep + manifest.mount;
const anchor = base.slice(base.lastIndexOf(sep) + 1);
/** @type {Map<string, Entry>} Folders by their path below the root. */
const folders = new Map().set('', top);
let isForLoader = false;

const mount = {
  top,
  /** The folder that holds the root. */
  base,
  root,
  /** The real folder that the app is shown in place of /snapshot, so that native code can follow its paths. */
  realBase: host.home?.base ?? host.cache,
  /** @type {string | undefined} The working folder, while the kernel doesn't know it by that path. */
  cwd: undefined,
  /** @type {((file: string) => string | undefined) | undefined} */
  redirect: undefined,
  /** @type {Home | undefined} Without one, the app's files are read-only. */
  home: undefined,
  concerns,
  canonical,
  shown,
  isInApp,
  isBase,
  normalize,
  locate,
  locatePacked,
  prepare,
  forLoader,
  isData,
  entryAt,
  childOf,
  pathOf,
  absolute,
  shipped,
};

/**
 * A test cheap enough for every fs call. False means that the path is surely the disk's.
 * @param {string} file
 */
function concerns(file) {
  if (file.includes(anchor) || mount.cwd !== undefined || mount.home?.concerns(file)) return true;
  return isWindows && file.toLowerCase().includes(anchor);
}

/**
 * @param {string} file an absolute path
 * @param {boolean} [mayBorrow]
 */
function canonical(file, mayBorrow) {
  return mount.home?.canonical(file, mayBorrow) ?? file;
}

/**
 * One place may have several paths. This is the one that the app is shown.
 * @param {string} file an absolute path
 * @returns {string}
 */
function shown(file) {
  return mount.home?.spell(canonical(file, entryAt(file) !== undefined)) ?? file;
}

/** @param {string} file an absolute path, which need not exist */
function isInApp(file) {
  return belowRoot(canonical(file)) !== undefined;
}

/** @param {string} folder an absolute path */
function isBase(folder) {
  return belowRoot(canonical(folder) + sep + top.name) === '';
}

/**
 * @param {string} file a canonical path
 * @returns {string | undefined} the rest of it, from the separator after the root
 */
function belowRoot(file) {
  const edge = file[root.length];
  if (edge !== undefined && edge !== sep) return undefined;
  if (file.startsWith(root)) return file.slice(root.length);
  if (!isWindows) return undefined;
  // A path without a drive gets the current one, so the snapshot answers on every drive.
  const from = base === host.cache ? 0 : 1;
  return file.slice(from, root.length).toLowerCase() === root.slice(from).toLowerCase()
    ? file.slice(root.length)
    : undefined;
}

/**
 * What the app sees at a path.
 * @param {string} file
 * @param {boolean} [follow] whether to follow a link in the last segment
 * @returns {Location}
 */
function locate(file, follow = true) {
  const asksHome = mount.home !== undefined && (!isForLoader || isData(file)) && concerns(file) && mount.home.exists();
  return asksHome ? mount.home?.locate(file, follow) : locatePacked(file, follow);
}

/**
 * Readies a path for a call that may change it. What stays packed is read-only.
 * @param {string} file
 * @param {Change} change
 * @returns {Location}
 */
function prepare(file, change) {
  return mount.home !== undefined && concerns(file)
    ? mount.home.prepare(file, change)
    : locatePacked(file, change.follow);
}

/**
 * Hides the home from an action of a module loader.
 * @template T
 * @param {() => T} action
 */
function forLoader(action) {
  const before = isForLoader;
  isForLoader = true;
  try {
    return action();
  } finally {
    isForLoader = before;
  }
}

/**
 * The one kind of module that a loader takes from the home, even if it shipped.
 * @param {string} file
 */
function isData(file) {
  return file.endsWith('.json') && !file.endsWith(`${sep}package.json`);
}

/**
 * What is packed at a path, whatever the home has there.
 * @param {string} file
 * @param {boolean} [follow]
 * @returns {Location}
 */
function locatePacked(file, follow = true) {
  if (!concerns(file) || file === '') return undefined;
  const isRelative = !path.isAbsolute(file);
  const asGiven = isRelative ? undefined : belowRoot(canonical(file, true));
  const whole = isWindows || asGiven === undefined ? normalize(file) : file;
  const redirected = mount.redirect?.(whole);
  if (redirected !== undefined) return redirected;
  const rest = whole === file && !isRelative ? asGiven : belowRoot(canonical(whole, true));
  if (rest === undefined) return (isRelative && mount.cwd !== undefined) || asGiven !== undefined ? whole : undefined;
  const found = find(rest, follow);
  if (found !== LEAVES_THE_APP) return found;
  const resolved = path.resolve(whole);
  return locatePacked(resolved, follow) ?? resolved;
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
  const found = locatePacked(file);
  return typeof found === 'object' ? found : undefined;
}

/**
 * @param {Entry} entry
 * @param {string} [under] what stands for the root; by default the path is the one that the app is shown
 * @returns {string}
 */
function pathOf(entry, under) {
  if (under === undefined) return spell(pathOf(entry, root));
  return entry === top ? under : pathOf(/** @type {Entry} */ (entry.parent), under) + sep + entry.name;
}

/** @param {string} shipped a path as the build spells it */
function absolute(shipped) {
  return spell(shipped === '' ? root : root + sep + (isWindows ? shipped.replaceAll('/', sep) : shipped));
}

/**
 * @param {string} file one that the build has named, and that therefore exists
 * @returns {Entry}
 */
function shipped(file) {
  return /** @type {Entry} */ (find(sep + (isWindows ? file.replaceAll('/', sep) : file), true));
}

/**
 * @param {string} inner a canonical path
 * @returns {string}
 */
const spell = (inner) => mount.home?.spell(inner) ?? inner;

module.exports = mount;
