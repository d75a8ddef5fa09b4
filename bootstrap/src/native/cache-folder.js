// This build's folder in the user's cache: <cache>/<name>/<digest>. What lies there gets run, so a
// folder is used only if nobody else can write to it.
'use strict';

const path = require('node:path');
const { pack } = require('../payload.js');
const disk = require('../fs/disk.js');

const { manifest } = host;
const { env } = process;
const [MODE, OWNER, MTIME] = [1, 3, 12];
const UNUSED_SECONDS = 30 * 24 * 60 * 60;

/** Asked each time, since a server may give up its rights as it runs. */
const user = () => process.geteuid?.();
/** @type {string | undefined} Beside the parent's, which is another version's once the executable has been replaced. */
let folder = host.heritage?.cache && path.join(path.dirname(host.heritage.cache), pack.version);
let isTemporary = false;

/** @returns {Generator<string>} where to keep the apps' folders, best first */
function* candidates() {
  const ownName = `jpkg-apps-${user() ?? 'user'}`;
  const named = env.JPKG_APP_CACHE || (manifest.pkg && env.PKG_NATIVE_CACHE_PATH);
  if (named) yield* [realPath(named), path.join(realPath(named), ownName)];
  const caches = userCaches();
  if (caches && path.isAbsolute(caches)) yield path.join(realPath(caches), 'jpkg-apps');
  const temporary = realPath(require('node:os').tmpdir());
  yield path.join(temporary, ownName);
  const fresh = attempt(() => disk.mkdtemp(path.join(temporary, 'jpkg-app-'), 'utf8'));
  if (fresh === undefined) return;
  isTemporary = true;
  process.once('exit', () => remove(fresh));
  yield fresh;
}

function userCaches() {
  if (process.platform === 'win32') return env.LOCALAPPDATA;
  if (process.platform === 'darwin') return env.HOME && `${env.HOME}/Library/Caches`;
  return env.XDG_CACHE_HOME || (env.HOME && `${env.HOME}/.cache`);
}

/**
 * @template T
 * @param {() => T} action
 */
function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/**
 * Node resolves links in a module's path, so the mount point must have none.
 * @param {string} file which need not exist
 * @returns {string}
 */
function realPath(file) {
  const absolute = path.resolve(file);
  const parent = path.dirname(absolute);
  if (attempt(() => disk.existsSync(absolute)) || parent === absolute)
    return attempt(() => disk.realpath(absolute, 'utf8')) ?? absolute;
  return path.join(realPath(parent), path.basename(absolute));
}

/** @param {string} file */
const statsOf = (file) => attempt(() => disk.lstat(file, false, undefined, false));

/**
 * Makes a folder if it is missing, and tells whether it is the user's alone.
 * @param {string} level
 */
function claim(level) {
  if (statsOf(level) === undefined) attempt(() => disk.mkdir(level, 0o700, true));
  const stats = statsOf(level);
  if (stats === undefined || (stats[MODE] & 0o170000) !== 0o040000) return false;
  return user() === undefined || (stats[OWNER] === user() && (stats[MODE] & 0o022) === 0);
}

/**
 * @param {string} version
 * @returns {boolean} whether the folder is there, private and writable
 */
function use(version) {
  const app = path.dirname(version);
  const isNew = statsOf(version) === undefined;
  if (![path.dirname(app), app, version].every(claim)) return false;
  const now = Date.now() / 1000;
  if (isNew) removeUnused(app, now);
  return attempt(() => disk.utimes(version, now, now) ?? true) === true;
}

function tryToPrepare() {
  if (folder !== undefined && use(folder)) return folder;
  for (const candidate of candidates()) {
    const version = path.join(candidate, manifest.name, pack.version);
    if (use(version)) return (folder = version);
  }
  return undefined;
}

/** Where a relocated app lives. Workers and children go by their parent, whatever their environment. */
const mountPoint = () => (host.heritage ? folder : tryToPrepare());

/** Makes the folder, again if a cleaner took it, and marks it as in use. */
function prepare() {
  const version = tryToPrepare();
  if (version !== undefined) return version;
  throw new Error(
    'This app must extract some of its files, but found no private folder for them. Set JPKG_APP_CACHE to a folder that you can write to.',
  );
}

/**
 * @param {string} app
 * @param {number} now
 */
function removeUnused(app, now) {
  for (const name of disk.readdir(app, 'utf8', false)) {
    const version = path.join(app, name);
    const isVersion = name.length === pack.version.length && /^[0-9a-f]+$/.test(name);
    if (isVersion && statsOf(version)?.[MTIME] < now - UNUSED_SECONDS) remove(version);
  }
}

/** @param {string} tree */
const remove = (tree) => attempt(() => require('./remove.js')(tree));

/**
 * Makes a file in the folder appear whole or not at all, whoever else is writing it.
 * @param {string} file
 * @param {(draft: string) => void} write
 */
function publish(file, write) {
  const draft = `${folder}${path.sep}draft-${process.pid}-${Math.random().toString(36).slice(2)}`;
  try {
    write(draft);
    disk.rename(draft, file);
  } catch (error) {
    remove(draft);
    throw error;
  }
}

module.exports = { mountPoint, prepare, isTemporary: () => isTemporary, publish, remove };
