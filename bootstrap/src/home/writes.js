// A server's writes. Each first makes the disk look as the app sees the place, and then is the disk's own call.
'use strict';

const { dirname } = require('node:path');
const attempt = require('../attempt.js');
const disk = require('../fs/disk.js');
const { writeOut } = require('../fs/copy.js');
const { statsOf, makeFolders, renameIfFree } = require('../fs/files.js');
const { answer } = require('../fs/forms.js');
const { home } = require('./place.js');
const { roleOf, eachOwn } = require('./layout.js');
const { drafts, spotOf, shownAt } = require('./overlay.js');
const notes = require('./notes.js');
const { fail, targetOf, makeRoom, reveal, release, isSealed, copyUp, isFirstWrite, replace, now, isEmpty } = require('./targets.js');
const { rulesForTwo, copy, symlink } = require('./two-paths.js');

/** @typedef {import('../backpack.js').Entry} Entry */
/** @typedef {import('../fs/dispatch.js').Call} Call */
/** @typedef {import('./targets.js').Target} Target */

const uv = host.internalBinding('uv');
const { O_WRONLY, O_RDWR, O_CREAT, O_EXCL, O_TRUNC, W_OK } = host.internalBinding('constants').fs;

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
