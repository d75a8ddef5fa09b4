// What earlier releases stored: homes of format 1, a home that is split over two folders, and files in the cache.
// A step removes its source last, so the next start finishes what a kill cut short.
'use strict';

const { basename, dirname, join } = require('node:path');
const attempt = require('../attempt.js');
const mount = require('../mount.js');
const disk = require('../disk/bindings.js');
const { statsOf, namesIn, readText, writeText, realPath, remove, uniqueName } = require('../disk/files.js');
const { databaseOf } = require('../disk/databases.js');
const move = require('../disk/move.js');
const { home, hidden, fileOf } = require('./layout.js');
const { ownPackage, fileAt, entryOf, hashOfEntry } = require('./entries.js');
const { make, displace } = require('./folders.js');
const say = require('./say.js');
const { keep } = require('./lock.js');
const record = require('./record.js');
const whyShared = require('./shared.js');
const tenantOf = require('./tenant.js');

const { manifest } = host;
/** Holds the path of the folder that is being joined to this one. */
const joining = join(hidden, 'joining');
const inner = join(home.folder, manifest.name);

/** @param {string} folder */
const isEarlierHome = (folder) => tenantOf(folder)?.app === manifest.name && tenantOf(folder)?.format === undefined;
/** @param {string} folder */
const dataIn = (folder) =>
  namesIn(folder).filter((name) => !/^(\.jpkg|lost\+found|node_modules|package\.json)$/.test(name));

/** @returns {string | undefined} where the last release put this server's files, because it refused this folder */
function otherHalf() {
  if (manifest.server === undefined || !whyShared(home.folder)) return undefined;
  const state = process.env.STATE_DIRECTORY?.split(':')[0];
  if (isEarlierHome(inner) && (basename(home.folder) === manifest.name || (state && realPath(state) === home.folder)))
    return inner;
  if (tenantOf(home.folder)?.format !== undefined) return undefined;
  return [state, join(`${home.userData}`, manifest.name)].find(
    (other) => other && realPath(other) !== home.folder && isEarlierHome(other),
  );
}

/** Stops if both of two folders may hold the server's data. */
function refuseSplit() {
  const other = home.left ?? otherHalf();
  if (other === undefined || other === inner || statsOf(joining) !== undefined) return;
  const isTheApps = (/** @type {string} */ name) =>
    (name === '.env' || ownPackage.child(name) !== undefined || statsOf(join(home.folder, name)) !== undefined) &&
    statsOf(join(other, name))?.owner === (process.geteuid?.() ?? 0) &&
    !(statsOf(join(other, name))?.isFolder && whyShared(join(other, name)));
  const isSplit = home.left
    ? isEarlierHome(home.folder) &&
      dataIn(other).some((name) => isTheApps(name) && join(other, name) !== process.execPath)
    : dataIn(other).length > 0 &&
      (tenantOf(home.folder) !== undefined ||
        dataIn(home.folder).some(
          (name) => (name !== '.env' && ownPackage.child(name) !== undefined) || statsOf(join(other, name)),
        ));
  if (!isSplit) return;
  const names = (home.left ? dataIn(other).filter(isTheApps) : dataIn(other)).slice(0, 5).join(', ');
  const then = home.left ? `start it once in ${home.folder}` : `remove ${join(other, '.jpkg')}`;
  say(
    `an earlier build may have kept its data both in ${home.folder} and in ${other} (${names}). Move what is this server's into the first, and ${then}.`,
  );
  process.exit(1);
}

/**
 * @param {string} from
 * @param {string} to
 * @param {string} name the path below both
 */
function merge(from, to, name) {
  const isJournal = (/** @type {string} */ each) => Number(databaseOf(each) !== each);
  // A journal goes where its database will, and before it.
  namesIn(from)
    .sort((a, b) => isJournal(b) - isJournal(a))
    .forEach((each) => {
      const source = join(from, each);
      const target = join(to, each);
      const database = databaseOf(each);
      keep();
      if (/^\.jpkg[\\/](home\.json|\.gitignore|upgrading)$/.test(join(name, each))) return;
      if (statsOf(source)?.isFolder && disk.internalModuleStat(target) === 1) merge(source, target, join(name, each));
      else if (statsOf(target) || (statsOf(join(from, database)) && statsOf(join(to, database))))
        displace(source, join(name, each), `${join(to, database)} has its name`);
      else move(source, target);
    });
}

/** @returns {boolean} whether there was another half to move here */
function joinHalves() {
  const half = readText(joining) || otherHalf();
  if (half === undefined) return false;
  writeText(joining, half);
  // It may hold something of its own name.
  const source = half === inner ? join(hidden, 'half') : half;
  if (half === inner && isEarlierHome(inner)) disk.rename(inner, source);
  say(`moves what an earlier build kept in ${half} to ${home.folder}.`);
  merge(source, home.folder, '');
  if (statsOf(source) !== undefined) attempt(() => remove(source));
  return true;
}

/**
 * @param {string} folder
 * @returns {string[]} the shipped paths that have a mark
 */
const marksIn = (folder, above = '') =>
  namesIn(folder).flatMap((name) =>
    statsOf(join(folder, name))?.isFolder
      ? marksIn(join(folder, name), `${above}${name}/`)
      : above + name.replace(/\.mark$/, ''),
  );

/** Format 1 marked what was deleted or rewritten, and listed the copies that it made for native code. */
function readNotes() {
  const marks = join(hidden, 'released');
  const copies = join(hidden, 'copies.jsonl');
  const drafts = join(hidden, 'drafts');
  /** @type {Map<string, string>} */
  const hashes = new Map();
  marksIn(marks).forEach((path) => {
    const entry = entryOf(path);
    const isThere = statsOf(fileAt(path)) !== undefined;
    if (!entry?.isFolder || entry.second === 0)
      hashes.set(path, entry && (isThere || entry.isFolder) ? hashOfEntry(entry) : '');
  });
  (readText(copies) ?? '').split('\n').forEach((line) => {
    const { path, sha256 } = attempt(() => JSON.parse(line)) ?? {};
    // There, an absent copy without a mark was no deletion.
    if (path && (hashes.has(path) || statsOf(fileAt(path)) !== undefined)) hashes.set(path, sha256);
  });
  record.append(
    Array.from(hashes, ({ 0: path, 1: hash }) => ({ path, id: uniqueName(), after: record.rowAt(path)?.id, hash })),
  );
  namesIn(drafts).forEach(
    (name) =>
      statsOf(join(drafts, name))?.size &&
      displace(join(drafts, name), join('drafts', name), 'it is a write that an earlier build never finished'),
  );
  [marks, copies, drafts].forEach((note) => statsOf(note) && remove(note));
}

/** The cache keeps its files, for an executable of the earlier release. */
function takeFromCache() {
  const leftovers = require('../native/leftovers.js');
  const taking = join(hidden, 'taking');
  const taken = join(hidden, 'taken');
  const { folder = '', files = [] } = (statsOf(taken) === undefined && leftovers.find()) || {};
  if (statsOf(taking) !== undefined) remove(taking);
  files.forEach((file) => {
    const draft = taking + fileOf(mount.base + file.slice(folder.length)).slice(home.folder.length);
    keep();
    make(dirname(draft));
    disk.copyFile(file, draft, 0);
  });
  if (files.length > 0) {
    say(`copies what native code wrote in ${folder} to ${home.folder}.`);
    disk.rename(taking, taken);
  }
  if (statsOf(taken) === undefined) return;
  leftovers.markTaken();
  merge(taken, home.folder, '');
  remove(taken);
}

function fromEarlier() {
  readNotes();
  takeFromCache();
}

/** To be called once the home is signed. */
const finish = () => attempt(() => disk.unlink(joining));

module.exports = { refuseSplit, join: joinHalves, fromEarlier, finish };
