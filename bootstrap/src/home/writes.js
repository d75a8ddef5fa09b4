// A server's writes. Each first makes the disk look as the app sees the place, and then is the disk's own call.
'use strict';

const { dirname, resolve, sep } = require('node:path');
const attempt = require('../attempt.js');
const mount = require('../mount.js');
const disk = require('../fs/disk.js');
const textOf = require('../fs/path-text.js');
const { calls: copyCalls, checkPaths, writeOut } = require('../fs/copy.js');
const isCopyOf = require('../fs/is-copy.js');
const { statsOf, makeFolders, renameIfFree } = require('../fs/files.js');
const { answer, withoutMarker } = require('../fs/forms.js');
const { home } = require('./place.js');
const { checkout, roleOf, eachOwn } = require('./layout.js');
const { drafts, spotOf, detour, shownAt, shows } = require('./overlay.js');
const notes = require('./notes.js');

/** @typedef {import('../backpack.js').Entry} Entry */
/** @typedef {import('./overlay.js').Spot} Spot */
/** @typedef {import('../fs/dispatch.js').Call} Call */
/**
 * A path that a call will change.
 * @typedef {Spot & { packed: Entry | undefined }} Target `packed` is the packed entry that the app sees there
 */

const uv = host.internalBinding('uv');
const { O_WRONLY, O_RDWR, O_CREAT, O_EXCL, O_TRUNC, W_OK, COPYFILE_EXCL } = host.internalBinding('constants').fs;
const isWindows = sep === '\\';
const copies = () => require('./copies.js');

/**
 * @param {number} errno
 * @param {string} syscall
 * @param {Call} call
 * @returns {never}
 */
function fail(errno, syscall, { file, args }) {
  const dest = /^(rename|link|symlink|copyfile)$/.test(syscall) ? textOf(args[1]) : undefined;
  throw require('../fs/errors.js').fsError(errno, syscall, file, dest);
}

/**
 * Locates a path that the call changes, and points the argument at its place on the disk.
 * @param {Call} call
 * @param {number} index
 * @param {boolean} follow
 * @returns {Target | undefined}
 */
function targetOf(call, index, follow) {
  const file = textOf(call.args[index]);
  const spot = spotOf(file, follow);
  if (spot === undefined) {
    call.args[index] = detour(file) ?? call.args[index];
    return undefined;
  }
  if (drafts.size > 0) require('./drafts.js').settleAll(spot.file);
  if (!spot.isDirect) call.args[index] = spot.file;
  return { ...spot, packed: shownAt(spot) };
}

/**
 * Makes the packed folder that a new file goes into.
 * @param {Target | undefined} target
 */
function makeRoom(target) {
  if (target === undefined) return;
  const { entry, nearest, depth, file, isBorrowed } = target;
  if (!isBorrowed) notes.announce();
  const folder = entry === undefined ? nearest : entry.parent;
  if (entry === checkout || !folder?.isFolder || (folder === checkout && home.shared === undefined)) return;
  let place = file;
  for (let i = Math.max(1, depth); i > 0; i--) place = dirname(place);
  if (disk.internalModuleStat(place) !== 1 && !notes.isReleased(folder)) makeFolders(place);
}

/**
 * Lets the disk's file be seen where a packed one doesn't give way by itself.
 * @param {Target | undefined} target
 */
function reveal(target) {
  const entry = target?.packed;
  if (entry !== undefined && !entry.isFolder && shows(entry, /** @type {Target} */ (target).file, false)) release(entry);
}

/** @param {Entry} entry */
function release(entry) {
  notes.announce();
  if (entry !== checkout) notes.release(entry);
}

/**
 * @param {Target | undefined} target
 * @returns {boolean} whether it is a part of an installed package that stays read-only
 */
const isSealed = (target) =>
  target?.packed !== undefined && roleOf(target.packed).isInstalled && (roleOf(target.packed).isCode || target.packed.isLink);

/**
 * Puts what the app sees at a path on the disk, so that it can be changed there.
 * @param {Target | undefined} target
 */
function copyUp(target) {
  if (target?.packed === undefined) return;
  const { packed, file } = target;
  makeRoom(target);
  // The app has not seen this file, so it must not build on it.
  const isUnseen = !packed.isFolder && statsOf(file) !== undefined && !notes.isReleased(packed);
  if (isUnseen && !isCopyOf(packed, file)) notes.setAside(file, mount.pathOf(packed, ''));
  copies().copyOut(packed, file);
  reveal(target);
}

/**
 * @param {Target} target
 * @returns {boolean} whether a packed file is there, or a copy of one that nobody has changed
 */
function isFirstWrite({ entry, packed, file, isBorrowed }) {
  if (entry === undefined || entry.isFolder || entry.isLink || isBorrowed) return packed !== undefined;
  const stats = statsOf(file);
  if (packed !== undefined || stats?.size !== entry.size) return packed !== undefined;
  return copies().listed().has(require('./layout.js').shippedPathOf(entry)) && isCopyOf(entry, file);
}

/**
 * Replaces a file as a whole, so that a kill leaves the old contents or the new.
 * @param {Target} target
 * @param {(draft: string) => void} write
 */
function replace(target, write) {
  makeRoom(target);
  require('./drafts.js').withDraft(target.file, (draft) => {
    write(draft);
    disk.rename(draft, target.file);
  });
  reveal(target);
}

/**
 * Calls the binding at once, whatever form the app asked for.
 * @param {Call} call
 * @param {string} file
 * @param {number} [index]
 */
function now(call, file, index = 0) {
  const args = withoutMarker(call.args);
  args[index] = file;
  return call.onDisk(call.name === 'openFileHandle' ? [args[0], args[1], args[2], undefined, {}] : args);
}

/**
 * Opens a draft in place of a file that is to be written anew.
 * @param {Call} call
 * @param {Target} target
 */
function openDraft(call, target) {
  const entry = /** @type {Entry} */ (target.entry);
  makeRoom(target);
  return require('./drafts.js').withDraft(target.file, (draft) => {
    const opened = now(call, draft);
    if (call.name === 'openFileHandle' && opened.fd < 0) fail(opened.fd, 'open', call);
    drafts.set(entry, draft);
    require('./drafts.js').untilClosed(opened.fd ?? opened, target.file, () => {
      drafts.delete(entry);
      disk.rename(draft, target.file);
      reveal(target);
    });
    return opened;
  });
}

/**
 * Each rule readies the disk. If it does the call's work too, it returns the result in a box.
 * @typedef {(call: Call, target: Target) => { result: unknown } | void} Rule
 */

/** @type {Rule} */
function open(call, target) {
  const flags = call.args[call.name === 'writeFileUtf8' ? 2 : 1];
  const { packed, file } = target;
  if (packed && flags & O_CREAT && flags & O_EXCL) fail(uv.UV_EEXIST, 'open', call);
  if (packed?.isFolder) fail(uv.UV_EISDIR, 'open', call);
  if (packed && !(flags & (O_WRONLY | O_RDWR | O_TRUNC))) return copyUp(target);
  const startsAnew = flags & O_TRUNC && !(flags & O_EXCL) && isFirstWrite(target);
  if (startsAnew && call.name === 'writeFileUtf8') return { result: replace(target, (draft) => now(call, draft)) };
  if (startsAnew && flags & O_WRONLY) return { result: openDraft(call, target) };
  if (call.name === 'writeFileUtf8' && packed && statsOf(file) === undefined) {
    makeRoom(target);
    const isFirst = require('./drafts.js').withDraft(file, (draft) => {
      writeOut(packed, draft, false, true);
      now(call, draft);
      return renameIfFree(draft, file);
    });
    reveal(target);
    if (isFirst) return { result: undefined };
  }
  return packed ? copyUp(target) : makeRoom(target);
}

/** @type {Rule} */
function mkdir(call, target) {
  if (target.packed === undefined) return makeRoom(target);
  // In a shared folder the app gets what it asks for, since native code will look for it.
  if (target.isBorrowed && target.packed.isFolder && attempt(() => makeRoom(target) ?? true)) {
    if (disk.internalModuleStat(target.file) === 1 || attempt(() => disk.access(dirname(target.file), W_OK) ?? true)) return undefined;
  }
  if (!call.args[2] || !target.packed.isFolder) fail(uv.UV_EEXIST, 'mkdir', call);
  // It seems to be there already, so a read-only home is no reason to fail.
  if (!target.isBorrowed && home.shared === undefined) attempt(() => makeFolders(target.file));
  return { result: undefined };
}

/** @type {Rule} */
function remove(call, target) {
  const { name } = call;
  const { entry, packed, file } = target;
  if (entry === undefined || (packed === undefined && notes.isReleased(entry))) return undefined;
  if (packed?.isFolder && name === 'unlink') fail(process.platform === 'linux' ? uv.UV_EISDIR : uv.UV_EPERM, name, call);
  if (packed?.isFolder === false && name === 'rmdir') fail(uv.UV_ENOTDIR, name, call);
  if (packed?.isFolder && name === 'rmdir' && !isEmpty(target)) fail(uv.UV_ENOTEMPTY, name, call);
  if (packed?.isFolder && roleOf(packed).isInstalled) fail(uv.UV_EROFS, name, call);
  if (entry.isFolder) eachOwn(entry, release);
  else release(entry);
  const stats = statsOf(file);
  if (stats?.isLink && name === 'rmdir') return { result: disk.unlink(file) };
  return stats === undefined ? { result: undefined } : undefined;
}

/** @param {Target} target a packed folder's */
const isEmpty = (target) => require('./reads.js').rowsOf(/** @type {any} */ (target), 'utf8').length === 0;

/** @type {Record<string, Rule>} Those that aren't named change what is there, as `chmod` does. */
const rules = {
  open,
  openFileHandle: open,
  readFileUtf8: open,
  writeFileUtf8: open,
  mkdir,
  mkdtemp: (_, target) => makeRoom(beside(target)),
  mkstemp: (_, target) => makeRoom(beside(target)),
  unlink: remove,
  rmdir: remove,
  rmSync: remove,
};

/**
 * @param {Target} target the start of a name
 * @returns {Target | undefined}
 */
function beside({ file }) {
  const spot = spotOf(`${file}XXXXXX`);
  return spot && { ...spot, packed: undefined };
}

/** @type {Record<string, (call: Call, from: Target | undefined, to: Target | undefined) => { result: unknown } | void>} */
const rulesForTwo = {
  rename(call, from, to) {
    if (from?.packed === undefined && statsOf(textOf(call.args[0])) === undefined) return;
    if (from?.entry !== undefined && from.entry === to?.entry) return copyUp(from);
    if (from?.packed && roleOf(from.packed).isInstalled && from.packed.isFolder) fail(uv.UV_EROFS, 'rename', call);
    const movesFolder = from?.packed?.isFolder ?? statsOf(textOf(call.args[0]))?.isFolder;
    // Windows moves a folder over a file, and nothing over a folder.
    if (to?.packed?.isFolder && isWindows) fail(uv.UV_EPERM, 'rename', call);
    if (from && to?.file.startsWith(from.file + sep) && movesFolder) fail(uv.UV_EINVAL, 'rename', call);
    if (to?.packed?.isFolder && from?.file.startsWith(to.file + sep)) fail(uv.UV_ENOTEMPTY, 'rename', call);
    if (to?.packed && to.packed.isFolder !== movesFolder && !isWindows)
      fail(movesFolder ? uv.UV_ENOTDIR : uv.UV_EISDIR, 'rename', call);
    if (to?.packed?.isFolder && !isEmpty(to)) fail(uv.UV_ENOTEMPTY, 'rename', call);
    const top = from?.entry;
    if (from && top) {
      const visit = (/** @type {Entry} */ entry) => {
        const file = resolve(from.file) + mount.pathOf(entry, '').slice(mount.pathOf(top, '').length);
        const spot = { ...from, entry, nearest: entry, file };
        copyUp({ ...spot, packed: shownAt(spot) });
      };
      if (top.isFolder) eachOwn(top, visit);
      else visit(top);
    }
    if (to?.packed?.isFolder) copyUp(to);
    makeRoom(to);
    now(call, call.args[0]);
    if (top?.isFolder) eachOwn(top, release);
    else if (top) release(top);
    return { result: reveal(to) };
  },

  link(call, from, to) {
    if (to?.packed) fail(uv.UV_EEXIST, 'link', call);
    copyUp(from);
    makeRoom(to);
  },
};

/**
 * A copy reads its source as any read does.
 * @param {Call} call
 * @param {Target} to
 * @param {(call: Call) => unknown} ordinary
 */
function copy(call, to, ordinary) {
  const { name, args } = call;
  const source = mount.locate(call.file);
  const from = typeof source === 'string' ? source : args[0];
  if (name === 'cpSyncCheckPaths') {
    if (source !== undefined || to.packed) checkPaths([call.file].concat(args.slice(1)));
    makeRoom(to);
    if (to.packed) return { result: undefined };
  } else if (to.packed?.isFolder || (to.packed && name === 'copyFile' && args[2] & COPYFILE_EXCL)) {
    fail(to.packed.isFolder ? uv.UV_EISDIR : uv.UV_EEXIST, 'copyfile', call);
  } else if (isFirstWrite(to) && !(args[2] & COPYFILE_EXCL)) {
    return { result: replace(to, (draft) => ordinary({ ...call, name: 'copyFile', args: [from, draft, 0], onDisk: copyOnDisk })) };
  } else {
    makeRoom(to);
  }
  if (source === undefined || typeof source === 'string') return void (args[0] = from);
  return { result: copyCalls[name](source, { ...call, args: withoutMarker(args) }) };
}

/** @param {any[]} args */
const copyOnDisk = (args) => disk.copyFile(args[0], args[1], args[2]);

/**
 * @param {Call} call
 * @param {Target | undefined} link
 */
function symlink(call, link) {
  if (link?.packed) fail(uv.UV_EEXIST, 'symlink', call);
  makeRoom(link);
  // The disk follows the link, so it must have what the link leads to.
  const target = spotOf(resolve(dirname(textOf(call.args[1])), call.file));
  const packed = target && shownAt(target);
  if (packed && (roleOf(packed).isCode || roleOf(packed).isInstalled)) call.args[0] = require('../native/extract.js').extract(packed);
  else if (packed) copies().provide(packed);
  if (target && !target.isDirect && !packed) call.args[0] = target.file;
}

/**
 * @param {Call} call
 * @param {boolean} follow
 * @param {(call: Call) => unknown} ordinary answers as for a command
 */
module.exports = function write(call, follow, ordinary) {
  const { name, args } = call;
  const isCopy = name === 'copyFile' || name.startsWith('cpSync');
  const given = args.slice();
  const first = isCopy || name === 'symlink' ? undefined : targetOf(call, 0, follow);
  const second = isCopy || name === 'symlink' || Object.hasOwn(rulesForTwo, name) ? targetOf(call, 1, follow) : undefined;
  if (isSealed(first) || isSealed(second) || (isCopy && second === undefined)) return ordinary({ ...call, args: given });
  let done;
  try {
    if (isCopy) done = copy(call, /** @type {Target} */ (second), ordinary);
    else if (name === 'symlink') symlink(call, second);
    else if (first === undefined && second === undefined) done = undefined;
    else if (Object.hasOwn(rulesForTwo, name)) done = involvesPacked(first, second) ? rulesForTwo[name](call, first, second) : makeRoom(second);
    else done = (Object.hasOwn(rules, name) ? rules[name] : change)(call, /** @type {Target} */ (first));
  } catch (error) {
    return answer(args, () => {
      throw error;
    });
  }
  const outcome = done;
  return outcome ? answer(args, () => outcome.result) : call.onDisk(args);
};

/**
 * Readies a path that Node's own C++, or another program, may open for writing.
 * @param {string} file
 * @param {boolean} [isSure] whether it will
 * @returns {string | undefined} its place on the disk, if it is the home's
 */
module.exports.prepare = (file, isSure = true) => {
  const spot = spotOf(file);
  const target = spot && { ...spot, packed: shownAt(spot) };
  if (target === undefined || isSealed(target)) return undefined;
  if (target.packed) copyUp(target);
  else if (isSure) makeRoom(target);
  else attempt(() => makeRoom(target));
  return target.file;
};

/** @type {Rule} */
const change = (_, target) => copyUp(target);

/** @type {(from: Target | undefined, to: Target | undefined) => boolean} */
const involvesPacked = (from, to) => from?.entry !== undefined || to?.entry !== undefined;
