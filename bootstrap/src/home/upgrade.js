// The first start of another build in a home. Each step can be done again, should a kill cut it short.
'use strict';

const { join, relative, sep } = require('node:path');
const attempt = require('../attempt.js');
const mount = require('../mount.js');
const { pack } = require('../payload.js');
const disk = require('../fs/disk.js');
const isCopyOf = require('../fs/is-copy.js');
const { statsOf, namesIn, writeText, remove } = require('../fs/files.js');
const { home, hidden, tenantOf } = require('./place.js');
const { workspace, entryOf, roleOf, eachOwn, shippedPathOf } = require('./layout.js');
const copies = require('./copies.js');
const notes = require('./notes.js');

const server = /** @type {Required<Manifest>} */ (host.manifest).server;
const ABANDONED_SECONDS = 10;
const lock = join(hidden, 'upgrading');

/** Shows other starts that this one is still at work. */
const keepLock = () => disk.utimes(lock, Date.now() / 1000, Date.now() / 1000);

/** Several processes may start at once, and none may use the home before it is ready. */
function takeLock() {
  for (;;) {
    try {
      return disk.mkdir(lock, 0o777, false);
    } catch (/** @type {any} */ error) {
      if (error.code !== 'EEXIST') throw error;
    }
    if (Math.abs(Date.now() / 1000 - (statsOf(lock)?.modified ?? Date.now() / 1000)) > ABANDONED_SECONDS) return keepLock();
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
  }
}

/** @param {string} shipped a path that this build may lack */
function fileOf(shipped) {
  const inside = relative(join(sep, server.checkout), join(sep, shipped));
  return inside.startsWith(`..${sep}`) ? join(workspace, shipped) : join(home.folder, inside);
}

/** Removes the copies that nobody changed, and gives those that this build has anew. */
function replaceCopies() {
  const kept = new Set();
  copies.listed().forEach((hash, shipped) => {
    keepLock();
    const file = fileOf(shipped);
    const entry = entryOf(shipped);
    const isData = entry !== undefined && !entry.isFolder && !entry.isLink;
    if (copies.hashOfFile(file) !== hash || copies.hasJournal(file)) return;
    if (!isData || copies.hashOfEntry(entry) !== hash) disk.unlink(file);
    if (!isData) return;
    copies.provide(entry);
    kept.add(JSON.stringify({ path: shipped, sha256: copies.hashOfEntry(entry) }));
  });
  if (statsOf(copies.list) === undefined) return;
  require('./drafts.js').withDraft(copies.list, (draft) => {
    writeText(draft, Array.from(kept).join('\n'));
    disk.rename(draft, copies.list);
  });
}

/**
 * Sets aside what lies at the paths of this build's output, and all else in a folder that a build empties.
 * @param {string} shipped
 */
function clearOutput(shipped) {
  const top = entryOf(shipped);
  if (top === undefined) return;
  eachOwn(top, (entry, { file, isCode }) => {
    const stats = isCode || entry.isLink ? undefined : statsOf(file);
    if (stats === undefined) return;
    keepLock();
    const name = shippedPathOf(entry);
    if (!entry.isFolder) return void (isCopyOf(entry, file) || notes.setAside(file, name));
    if (!server.emptied?.some((folder) => `${name}/`.startsWith(`${folder}/`))) return;
    namesIn(file).forEach((other) => entry.child(other) ?? notes.setAside(join(file, other), `${name}/${other}`));
  });
}

/**
 * Of what the app deleted or replaced, only data stays so.
 * @param {string} folder
 * @param {import('../backpack.js').Entry | undefined} packed
 */
function forgetReleases(folder, packed) {
  namesIn(folder).forEach((name) => {
    const mark = join(folder, name);
    if (statsOf(mark)?.isFolder) return forgetReleases(mark, packed?.isFolder ? packed.child(name) : undefined);
    const entry = packed?.isFolder ? packed.child(name.slice(0, -notes.MARK.length)) : undefined;
    const role = entry && roleOf(entry);
    if (!role || entry.isFolder || role.isCode || role.isOutput || role.isInstalled) disk.unlink(mark);
  });
}

function upgrade() {
  if (tenantOf(home.folder)?.build === pack.version) return;
  forgetReleases(notes.marks, mount.top);
  replaceCopies();
  server.outputs.forEach(clearOutput);
  const drafts = join(hidden, 'drafts');
  const isOld = (/** @type {string} */ draft) => (statsOf(draft)?.modified ?? Infinity) < Date.now() / 1000 - 3600;
  namesIn(drafts).forEach((name) => isOld(join(drafts, name)) && remove(join(drafts, name)));
  notes.sign();
}

/** @returns {boolean} false if the home doesn't allow it */
module.exports = function tryToUpgrade() {
  if (!attempt(() => takeLock() ?? true)) return false;
  try {
    upgrade();
    return true;
  } catch (/** @type {any} */ error) {
    notes.warn(`could not bring ${home.folder} up to date, and will try again at its next start: ${error.message}`);
    return false;
  } finally {
    attempt(() => disk.rmdir(lock));
  }
};
