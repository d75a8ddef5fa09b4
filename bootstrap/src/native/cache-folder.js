// This build's folder in the user's cache: <cache>/<name>/<digest>. What lies there gets run, so a
// folder is used only if nobody else can write to it.
'use strict';

const path = require('node:path');
const attempt = require('../attempt.js');
const { pack } = require('../payload.js');
const disk = require('../disk/bindings.js');
const { statsOf, isPrivate, claim, realPath, remove, uniqueName } = require('../disk/files.js');
const { namedCache, ownName, userCaches } = require('./cache-places.js');

const { manifest } = host;
const { env } = process;
const isWindows = process.platform === 'win32';
/** The time that jpkg gives to each file that it writes here. Whoever else writes one gives it another. */
const STAMP = 499_162_500;

/** The tree for a server's read-only home has links into it, so each home has a folder of its own. */
const homeSuffix =
  manifest.server && host.home
    ? host.internalBinding('zlib').crc32(host.home.folder, 0).toString(16).padStart(8, '0')
    : '';
/** @type {string} The folder's name. */
const version = pack.version.slice(0, pack.version.length - homeSuffix.length) + homeSuffix;

/** @type {string | undefined} Beside the parent's, which is another version's once the executable has been replaced. */
let folder = host.parentState?.cache && path.join(path.dirname(host.parentState.cache), version);

/** @param {string} named */
const resolved = (named) => realPath(path.resolve(named));

/** @returns {(() => string | undefined)[]} where to keep the apps' folders, best first. Node resolves links in a module's path, so none has one. */
function candidates() {
  const named = namedCache();
  const caches = userCaches();
  const temporary = () => resolved(require('node:os').tmpdir());
  return [
    () => (named ? resolved(named) : undefined),
    () => (named ? path.join(resolved(named), ownName()) : undefined),
    () => (caches && path.isAbsolute(caches) ? path.join(resolved(caches), 'jpkg-apps') : undefined),
    () => (isWindows && !isInProfile(temporary()) ? undefined : path.join(temporary(), ownName())),
    () => freshFolder(temporary()),
  ];
}

/**
 * Node can't tell who owns a folder on Windows, where a service's temporary folder is everyone's.
 * @param {string} place
 */
const isInProfile = (place) =>
  !!env.USERPROFILE && place.toLowerCase().startsWith(resolved(env.USERPROFILE).toLowerCase() + path.sep);

/** @param {string} parent */
function freshFolder(parent) {
  const fresh = attempt(() => disk.mkdtemp(path.join(parent, 'jpkg-app-'), 'utf8'));
  if (fresh === undefined) return undefined;
  process.once('exit', () => {
    const app = path.join(fresh, manifest.name);
    require('./versions.js').clean(path.join(app, version));
    attempt(() => disk.rmdir(app) ?? disk.rmdir(fresh));
  });
  return fresh;
}

/**
 * @param {string} place
 * @returns {boolean} whether the folder is there, private and writable
 */
function use(place) {
  const app = path.dirname(place);
  const isNew = statsOf(place) === undefined;
  if (![path.dirname(app), app, place].every(claim)) return false;
  if (isNew) require('./versions.js').cleanUnused(place);
  const now = Date.now() / 1000;
  return attempt(() => disk.utimes(place, now, now) ?? true) === true;
}

function tryToPrepare() {
  if (folder !== undefined && use(folder)) return folder;
  const isUsable = (/** @type {() => string | undefined} */ candidate) => {
    const cache = candidate();
    const place = cache && path.join(cache, manifest.name, version);
    return place !== undefined && use(place) && (folder = place);
  };
  return candidates().some(isUsable) ? folder : undefined;
}

/** @returns {string[]} this app's folders in the caches that last, without making any */
const existing = () =>
  candidates()
    .slice(0, -1)
    .flatMap((candidate) => candidate() ?? [])
    .map((cache) => path.join(cache, manifest.name))
    .filter((app) => isPrivate(statsOf(app)) && isPrivate(statsOf(path.dirname(app))));

/** Where a relocated app lives. Workers and children go by their parent, whatever their environment. */
const mountPoint = () => (host.parentState ? folder : tryToPrepare());

/** Makes the folder, again if a cleaner took it, and marks it as in use. */
function prepare() {
  const place = tryToPrepare();
  if (place !== undefined) return place;
  throw new Error(
    'This app must extract some of its files, but found no private folder for them. Set JPKG_APP_CACHE to a folder that you can write to.',
  );
}

/** @param {string} file one that jpkg has written, and so may delete */
const stamp = (file) => attempt(() => disk.lutimes(file, Date.now() / 1000, STAMP));

/** @param {{ modified: number }} stats */
const isStamped = ({ modified }) => modified === STAMP;

/**
 * Makes a file in the folder appear whole or not at all, whoever else is writing it.
 * @param {string} file
 * @param {(draft: string) => void} write
 */
function publish(file, write) {
  const draft = `${folder}${path.sep}draft-${uniqueName()}`;
  try {
    write(draft);
    stamp(draft);
    disk.rename(draft, file);
  } catch (error) {
    attempt(() => remove(draft));
    throw error;
  }
}

module.exports = {
  version,
  homeSuffix,
  existing,
  mountPoint,
  prepare,
  publish,
  stamp,
  isStamped,
};
