// The first start of another build in a home. As dpkg does, it compares what was copied, what is there now, and what
// the new build has. Each step can be done again, should a kill cut it short.
'use strict';

const { dirname, join, posix } = require('node:path');
const attempt = require('../attempt.js');
const disk = require('../disk/bindings.js');
const { statsOf, namesIn, readText, writeText, remove } = require('../disk/files.js');
const { JOURNALS, INDEX, databaseOf, isDatabase } = require('../disk/databases.js');
const isCopyOf = require('../disk/is-copy.js');
const { home, hidden, shippedCheckout } = require('./layout.js');
const {
  ownPackage,
  shippedPathOf,
  toNoted,
  fileAt,
  placeOf,
  entryOf,
  hashOfEntry,
  hashOfFile,
} = require('./entries.js');
const { giveToOwner, make, displace } = require('./folders.js');
const say = require('./say.js');
const { copy } = require('./copy.js');
const { locked, keep } = require('./lock.js');
const halves = require('./halves.js');
const record = require('./record.js');
const tenantOf = require('./tenant.js');

/** @typedef {import('../backpack.js').Entry} Entry */
/** @typedef {import('./record.js').Row} Row */

const { manifest } = host;
const { outputs = [], emptied = [] } = manifest.server ?? {};
const { S_IXUSR } = host.internalBinding('constants').fs;
const lastOutputs = join(hidden, 'outputs.json');
const BOTH_CHANGED = 'the new build changes it too';

/** @type {(folders: string[], shipped: string) => boolean} */
const isAmong = (folders, shipped) => folders.some((folder) => folder === '' || `${shipped}/`.startsWith(`${folder}/`));

/** @param {Row} row */
function isAsCopied({ path, hash, size, time }) {
  const file = fileAt(path);
  const stats = statsOf(file);
  if (stats?.isFolder) return hash === 'folder' && namesIn(file).length === 0;
  if (hash.startsWith('-> '))
    return stats?.modified === time || (stats?.isLink === true && `-> ${disk.readlink(file, 'utf8')}` === hash);
  return stats?.isFile === true && stats.size === (size ?? stats.size) && hashOfFile(file, keep) === hash;
}

/**
 * A database whose changes are still in its journal only seems untouched.
 * @param {string} shipped
 */
function isIdleJournal(shipped) {
  const row = record.rowAt(shipped);
  return !statsOf(fileAt(shipped))?.size || (row !== undefined && isAsCopied(row));
}

/**
 * Takes a file away so that its absence is no deletion.
 * @param {string} shipped
 * @param {(file: string) => void} takeAway
 */
function withdraw(shipped, takeAway) {
  const row = record.rowAt(shipped);
  if (row && !row.isSpare) record.append([record.restated(row, true)]);
  if (statsOf(fileAt(shipped)) !== undefined) takeAway(fileAt(shipped));
}

/** @param {string} shipped */
function removeCopy(shipped) {
  withdraw(shipped, remove);
  // So do the folders that only an earlier build had.
  const isDropped = (/** @type {string} */ folder) => folder !== '.' && !entryOf(folder)?.isFolder;
  let folder = dirname(shipped);
  while (isDropped(folder) && attempt(() => disk.rmdir(fileAt(folder)) ?? true)) folder = dirname(folder);
}

/** @param {Row} row */
function revise(row) {
  const { path } = row;
  const entry = entryOf(path);
  const isFile = entry !== undefined && !entry.isFolder && !entry.isLink;
  const isSame = (isFile && entry.storedHash.startsWith(`${row.blob}`)) || (entry && hashOfEntry(entry) === row.hash);
  const changesMode =
    isFile && process.platform !== 'win32' && (((row.mode ?? entry.mode) ^ entry.mode) & S_IXUSR) !== 0;
  if (isSame && !(changesMode && isAsCopied(row))) return;
  const { mode } = statsOf(fileAt(path)) ?? row;
  if (databaseOf(path) !== path && record.rowAt(databaseOf(path))) return;
  const journals = JOURNALS.map((suffix) => path + suffix);
  if (isAsCopied(row) && journals.every(isIdleJournal)) {
    journals.concat(statsOf(fileAt(`${path}-wal`)) ? path + INDEX : [], path).forEach(removeCopy);
    // A link or a program may rely on the copy.
    if (entry && !entry.isFolder) copy([entry], row.isSpare && row.hash !== 'folder' ? 'lend' : 'provide');
    if (isFile && mode !== undefined && mode !== (row.mode ?? mode)) disk.chmod(fileAt(path), mode & 0o7777);
  } else if (
    isAmong(outputs, path) &&
    !isDatabase(fileAt(path)) &&
    !statsOf(fileAt(path))?.isFolder &&
    (entry || statsOf(fileAt(path)))
  ) {
    withdraw(path, (file) => displace(file, path, BOTH_CHANGED));
  }
}

/**
 * Deals with the files in the build's output that jpkg never copied.
 * @param {Entry} folder
 * @param {Record<string, string> | undefined} before the last build's hashes, if they are known
 */
function reviseOutput(folder, before) {
  namesIn(placeOf(folder)).forEach((name) => {
    const entry = folder.child(name);
    const path = `${shippedPathOf(folder)}/${name}`.replace(/^\//, '');
    const file = fileAt(path);
    keep();
    if (entry?.isFolder) return reviseOutput(entry, before);
    if (record.rowAt(path)?.hash === (entry && hashOfEntry(entry)) && entry) return;
    if (isDatabase(file) || (entry && isCopyOf(entry, file))) return;
    if (isAmong(emptied, path)) return withdraw(path, () => displace(file, path, 'it was rendered for another build'));
    if (entry === undefined || before?.[toNoted(path)] === hashOfEntry(entry)) return;
    if (before !== undefined) displace(file, path, BOTH_CHANGED);
    else say(`${file} stays, and hides this build's own. Delete it if you didn't mean to change it.`);
  });
}

/**
 * @param {Entry} entry
 * @returns {[string, string][]}
 */
function hashesIn(entry) {
  keep();
  if (!entry.isFolder) return [[toNoted(shippedPathOf(entry)), hashOfEntry(entry)]];
  return entry.name === 'node_modules' ? [] : entry.children().flatMap(hashesIn);
}

/**
 * @param {string} file
 * @param {object} value
 */
function save(file, value) {
  writeText(`${file}.new`, `${JSON.stringify({ __proto__: null, ...value })}\n`);
  giveToOwner(`${file}.new`);
  disk.rename(`${file}.new`, file);
}

/**
 * A command's home has the shape of what ships, in which its own folder may now lie deeper or higher.
 * @param {ReturnType<typeof tenantOf>} tenant
 */
function moveOwnFolder(tenant) {
  const moving = join(hidden, 'moving');
  if (tenant?.checkout !== undefined && tenant.checkout !== shippedCheckout) {
    const from = fileAt(tenant.checkout);
    const to = moving + fileAt(shippedCheckout).slice(home.folder.length);
    if (statsOf(from) !== undefined && statsOf(to) === undefined) {
      make(dirname(to));
      disk.rename(from, to);
    }
    save(join(hidden, 'home.json'), { ...tenant, checkout: shippedCheckout });
  }
  if (statsOf(moving) !== undefined) require('./merge.js')(moving);
}

/** A member's data lies at the top of its own build's home, but in its folder if the workspace's root was built. */
function refuseOtherLayout() {
  const { checkout, member = checkout } = tenantOf(home.folder) ?? {};
  if (!manifest.server || checkout === shippedCheckout || member !== (manifest.server.member ?? shippedCheckout))
    return;
  const [before, now] = [`${checkout}`, shippedCheckout].map((top) => posix.relative(`/${top}`, `/${member}`));
  say(
    `its data is in ${join(home.folder, before)}, and this build would look in ${join(home.folder, now)}. ` +
      `Build from the same folder of the workspace as before, or move the data to ${now || 'the top'} in a new home.`,
  );
  process.exit(1);
}

/** Its files are the developer's. A home has the app's package.json and entry only as jpkg's copies. */
function isCheckout() {
  const isDevelopers = (/** @type {Entry | undefined} */ entry) =>
    entry && statsOf(placeOf(entry)) && record.rowAt(shippedPathOf(entry))?.time === undefined;
  const own = ownPackage.child('package.json');
  if (own === undefined || !isDevelopers(own)) return false;
  const nameIn = (/** @type {string | undefined} */ text) => /"name"\s*:\s*"(.*?)"/.exec(`${text}`)?.[1];
  const isRepository =
    statsOf(join(home.folder, '.git')) !== undefined && nameIn(readText(placeOf(own))) === nameIn(own.text());
  return isRepository || isDevelopers(entryOf(manifest.entry));
}

/**
 * @param {{ app: string, build: string, format: number }} signature
 * @param {() => boolean} isCurrent
 */
module.exports = function upgrade(signature, isCurrent) {
  halves.refuseToGuess();
  refuseOtherLayout();
  make(hidden);
  locked(() => {
    const wasJoined = halves.join();
    if (isCurrent() && !wasJoined) return;
    const tenant = tenantOf(home.folder);
    if (tenant?.app !== undefined && tenant.app !== signature.app)
      say(`takes over ${home.folder}, which was the home of ${tenant.app}.`);
    if (statsOf(join(hidden, '.gitignore')) === undefined) writeText(join(hidden, '.gitignore'), '*\n');
    if (!manifest.server) moveOwnFolder(tenant);
    record.refresh();
    if (tenant?.format === undefined || wasJoined) require('./migrate.js')();
    const folders = outputs.flatMap((output) => entryOf(output) ?? []).filter((entry) => entry.isFolder);
    if (!(manifest.server && isCheckout())) {
      record.all().forEach((row) => (keep(), record.finish(row)));
      record.all().forEach((row) => (keep(), record.rowAt(row.path) === row && revise(row)));
      const before = tenant?.format ? (attempt(() => JSON.parse(`${readText(lastOutputs)}`)) ?? {}) : undefined;
      if (tenant !== undefined || wasJoined) folders.forEach((folder) => reviseOutput(folder, before));
      record.compact();
    }
    if (manifest.server) save(lastOutputs, Object.fromEntries(folders.flatMap(hashesIn)));
    save(join(hidden, 'home.json'), { ...signature, checkout: shippedCheckout, member: manifest.server?.member });
    halves.finish();
  });
};
