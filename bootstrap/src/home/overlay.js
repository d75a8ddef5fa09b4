// A server's view of its home: the disk above, and the backpack below.
'use strict';

const { dirname, isAbsolute, join, sep } = require('node:path');
const attempt = require('../attempt.js');
const mount = require('../mount.js');
const { pack } = require('../payload.js');
const { isCodeName } = require('../kinds.js');
const disk = require('../fs/disk.js');
const { statsOf } = require('../fs/files.js');
const { home } = require('./place.js');
const { checkout, workspace, entryOf, roleOf } = require('./layout.js');
const notes = require('./notes.js');

/** @typedef {import('../backpack.js').Entry} Entry */
/**
 * A folder that packed files show through. In a borrowed one, which isn't the app's, they only fill gaps.
 * @typedef {{ prefix: string, top: Entry, isBorrowed: boolean }} View
 */
/**
 * What a path means in both layers.
 * @typedef {object} Spot
 * @property {Entry | undefined} entry what is packed there
 * @property {Entry} nearest the last packed entry on the way there
 * @property {number} depth how many segments the path goes on below that
 * @property {string} file the place on the disk
 * @property {boolean} isDirect whether the path, as it was given, leads there
 * @property {boolean} isBorrowed
 */

const isWindows = sep === '\\';
const ignoresCase = process.platform !== 'linux';
const PACKAGES = `${sep}node_modules${sep}`;
const UNTIDY = /\/(\.\.?)?\/|\/\.\.?$/;
const MAX_LINKS = 40;
const packedLocate = mount.locate;
const packedPathOf = mount.pathOf;
const uv = () => host.internalBinding('uv');

/** @type {View[]} The first that has a path answers for it. */
const views = [];
/** @type {(folder: string, top: Entry, isBorrowed: boolean) => unknown} */
const addView = (folder, top, isBorrowed) =>
  views.push({ prefix: folder.endsWith(sep) ? folder : folder + sep, top, isBorrowed });

if (checkout !== mount.top) addView(workspace, mount.top, false);
addView(home.folder, checkout, false);
if (home.shared?.start !== undefined) addView(home.shared.start, checkout, true);
// `../../packages/ui` must lead from the home where it leads from the checkout.
for (let top = checkout, folder = home.folder; top !== mount.top; )
  addView((folder = dirname(folder)), (top = /** @type {Entry} */ (top.parent)), true);

/** @type {'packed' | 'own' | undefined} What a search for a module may find, while one is under way. */
let scope;
/** @type {Set<Entry>} The code that a loader has asked for. */
const loaded = new Set();
/** @type {Map<string, Spot>} */
const known = new Map();
/** @type {Map<Entry, string>} First writes that are under way. */
const drafts = new Map();

/**
 * @param {string} file
 * @param {View} view
 */
function isIn(file, { prefix }) {
  const start = file.length < prefix.length ? file + sep : file;
  return start.startsWith(prefix) || (ignoresCase && start.slice(0, prefix.length).toLowerCase() === prefix.toLowerCase());
}

/** @param {string} file */
const concerns = (file) =>
  isWindows || file[0] !== '/' || file.startsWith(mount.base) || views.some((view) => isIn(file, view)) || UNTIDY.test(file);

/**
 * @param {string} file
 * @param {boolean} [follow] whether to follow a packed link in the last segment
 * @returns {Spot | undefined}
 */
function spotOf(file, follow = true) {
  let spot = known.get(file);
  if (spot !== undefined) return spot;
  spot = search(file, follow);
  // A path that is the entry's own means the same for good. A request can name any number of others.
  if (spot?.entry?.isLink === false && roleOf(spot.entry).path === file) known.set(file, spot);
  return spot;
}

/**
 * @param {string} file
 * @param {boolean} follow
 * @returns {Spot | undefined}
 */
function search(file, follow) {
  const absolute = isWindows || file[0] !== '/' || UNTIDY.test(file) ? tidy(file) : file;
  if (absolute === undefined) return undefined;
  const rest = mount.below(absolute);
  if (rest !== undefined) return walk(mount.top, rest.slice(1), follow, undefined);
  for (let i = 0; i < views.length; i++) {
    const { prefix, top, isBorrowed } = views[i];
    if (!isIn(absolute, views[i])) continue;
    const spot = walk(top, absolute.slice(prefix.length), follow, isBorrowed ? absolute : undefined);
    if (isBorrowed && spot.nearest === top && (spot.depth > 0 || top !== checkout)) continue;
    // The disk can't go up from a folder that it lacks.
    spot.isDirect =
      spot.file === absolute &&
      (file === absolute || (mount.cwd === undefined && (!file.includes('..') || disk.existsSync(dirname(file)))));
    return spot;
  }
  return undefined;
}

/**
 * @param {string} file
 * @returns {string | undefined} nothing for a relative path once the working folder is gone
 */
function tidy(file) {
  const up = isWindows ? -1 : file.indexOf('/../');
  const link = up > 0 ? spotOf(file.slice(0, up), false)?.entry : undefined;
  // From a link, `..` leads to the parent of its target.
  const target = link?.isLink ? spotOf(file.slice(0, up))?.entry : undefined;
  return file === '' ? undefined : attempt(() => mount.normalize(target ? roleOf(target).path + file.slice(up) : file));
}

/**
 * @param {Entry} top
 * @param {string} below
 * @param {boolean} follow
 * @param {string | undefined} borrowed the whole path, if it is in a borrowed folder
 * @returns {Spot}
 */
function walk(top, below, follow, borrowed) {
  let nearest = top;
  let rest = below;
  for (let links = 0; rest !== '' && nearest.isFolder; ) {
    const cut = rest.indexOf(sep);
    const name = cut < 0 ? rest : rest.slice(0, cut);
    const next = name === '..' && nearest !== mount.top ? nearest.parent : name === '.' ? nearest : mount.childOf(nearest, name);
    if (next === undefined) break;
    rest = cut < 0 ? '' : rest.slice(cut + 1);
    if (next.isLink && (follow || cut >= 0) && links++ < MAX_LINKS && shows(next, roleOf(next).file, false))
      rest = next.linkTarget.replaceAll('/', sep) + (cut < 0 ? '' : sep + rest);
    else nearest = next;
  }
  const { file } = roleOf(nearest);
  const slash = below.endsWith(sep) && rest === '' ? sep : '';
  return {
    entry: rest === '' && (slash === '' || nearest.isFolder) ? nearest : undefined,
    nearest,
    depth: rest === '' ? 0 : rest.split(sep).length - Number(rest.endsWith(sep)),
    file: borrowed ?? (rest === '' ? file + slash : join(file, rest)),
    isDirect: false,
    isBorrowed: borrowed !== undefined,
  };
}

/**
 * Whether a packed entry is what the app sees at its path.
 * @param {Entry} entry
 * @param {string} file its place on the disk
 * @param {boolean} isBorrowed
 */
function shows(entry, file, isBorrowed) {
  if (scope === 'packed' || entry === checkout) return true;
  const { isInstalled, isCode, isOutput } = roleOf(entry);
  if (isInstalled && (isCode || entry.isFolder || entry.isLink)) return true;
  if (loaded.has(entry) && !isBorrowed) return true;
  if (drafts.has(entry)) return false;
  const givesWay = !entry.isFolder && !isInstalled && (isBorrowed || !isCode);
  if (!givesWay || disk.internalModuleStat(file) < 0) return !notes.isReleased(entry);
  // Without notes, only its age tells that an earlier build wrote it.
  return isOutput && (isBorrowed || !home.hasNotes) && (statsOf(file)?.modified ?? 0) < require('../fs/stats.js').packedTime();
}

/**
 * @param {Spot} spot
 * @returns {Entry | undefined} the packed entry that the app sees there
 */
const shownAt = ({ entry, file, isBorrowed }) => (entry && shows(entry, file, isBorrowed) ? entry : undefined);

/** @type {typeof packedLocate} */
function locate(file, follow = true) {
  if (file.startsWith(mount.root) && file.includes(PACKAGES)) {
    // Most of a start is spent here, and the disk has no say.
    const found = packedLocate(file, follow);
    const isSettled = scope === 'packed' || (typeof found === 'object' && (found.isFolder || isCodeName(found.name)));
    if (isSettled && !file.includes('..')) return found;
  }
  const spot = spotOf(file, follow);
  if (spot === undefined) return detour(file);
  const { entry, nearest } = spot;
  if (shownAt(spot) !== undefined) return entry;
  if (scope !== undefined && !spot.isBorrowed && (scope === 'packed' || isInPackages(spot))) return uv().UV_ENOENT;
  if (entry === undefined && !nearest.isFolder && !spot.isBorrowed && shows(nearest, roleOf(nearest).file, false))
    return nearest.isLink ? uv().UV_ELOOP : isWindows ? uv().UV_ENOENT : uv().UV_ENOTDIR;
  return (entry && drafts.get(entry)) ?? (spot.isDirect ? undefined : spot.file);
}

/**
 * @param {string} file a path that ends outside the app
 * @returns {string | undefined} another spelling, if it leads through a folder that the disk lacks
 */
function detour(file) {
  if (mount.cwd !== undefined && !isAbsolute(file)) return mount.normalize(file);
  const start = file.slice(0, Math.max(0, file.search(/\/\.\.(\/|$)/)));
  return spotOf(start)?.entry?.isFolder && !disk.existsSync(start) ? tidy(file) : undefined;
}

/** @param {Spot} spot */
const isInPackages = ({ file }) => (file.slice(home.folder.length) + sep).includes(PACKAGES);

/**
 * @template T
 * @param {typeof scope} wanted
 * @param {() => T} find
 */
function within(wanted, find) {
  const before = scope;
  scope = wanted;
  try {
    return find();
  } finally {
    scope = before;
  }
}

/**
 * Hands a packed file to a loader. If it is code, nothing can take its place from now on.
 * @param {Entry} entry
 */
function forLoader(entry) {
  const role = roleOf(entry);
  if (role.isCode && !role.isInstalled) loaded.add(entry);
  return role.path;
}

const packedAbsolute = mount.absolute;
mount.concerns = concerns;
mount.locate = locate;
mount.packedAt = (file) => within('packed', () => mount.entryAt(file));
mount.pathOf = (entry, under) =>
  under !== undefined || entry === mount.top.parent ? packedPathOf(entry, under) : roleOf(entry).path;
mount.absolute = (shipped) => {
  const entry = shipped.startsWith('node_modules/') ? undefined : entryOf(shipped);
  return entry === undefined ? packedAbsolute(shipped) : forLoader(entry);
};

// A child is another build than its parent once the executable has been replaced.
if (home.build !== pack.version) Object.assign(home, { build: pack.version, hasNotes: notes.moveIn() });

module.exports = { drafts, spotOf, detour, shows, shownAt, within, forLoader, isSearching: () => scope !== undefined };
