// The calls that change something. The home gets copies of what they touch, and then the kernel answers.
// Without a home the backpack is read-only, but may be what they copy from.
'use strict';

const path = require('node:path');
const attempt = require('../attempt.js');
const mount = require('../mount.js');
const disk = require('../disk/bindings.js');
const { answer } = require('./forms.js');
const { fsError } = require('./errors.js');
const isOnVolume = require('./volumes.js');
const reads = require('./reads.js');
const textOf = require('./path-text.js');

/** @typedef {import('./dispatch.js').Call} Call */
/** @typedef {import('../backpack.js').Entry | number | undefined} Found */

const { UV_EROFS, UV_EEXIST, UV_EXDEV, UV_ENOENT } = host.internalBinding('uv');
const { O_CREAT, O_EXCL, O_NOFOLLOW = 0, COPYFILE_EXCL } = host.internalBinding('constants').fs;
/** @type {Record<string, string>} The names that errors give, where they aren't the binding's. */
const SYSCALLS = {
  __proto__: /** @type {any} */ (null),
  openFileHandle: 'open',
  readFileUtf8: 'open',
  writeFileUtf8: 'open',
  rmSync: 'rm',
  utimes: 'utime',
  lutimes: 'lutime',
};
const CREATES = { follow: false, creates: true };
const REMOVES = { follow: false, removes: true };
const REPLACES = { ...CREATES, ...REMOVES };

/** @param {number} flags */
const opening = (flags) => ({ follow: (flags & (O_EXCL | O_NOFOLLOW)) === 0, creates: (flags & O_CREAT) !== 0 });

/**
 * @param {Call} call
 * @returns {(Change | undefined)[]} what it may do to each of its paths; nothing to one that it only reads
 */
function changesOf({ name, args }) {
  if (Object.hasOwn(reads, name)) return [opening(args[1])];
  if (name === 'writeFileUtf8') return [opening(args[2])];
  if (name === 'copyFile') return [undefined, opening(O_CREAT | (args[2] & COPYFILE_EXCL ? O_EXCL : 0))];
  if (name.startsWith('cpSync')) return [undefined, { ...CREATES, removes: name !== 'cpSyncCheckPaths', depth: 0 }];
  if (name === 'rename') return [REPLACES, REPLACES];
  if (name === 'link') return [{ follow: process.platform === 'darwin' }, CREATES];
  if (name === 'symlink') return [undefined, CREATES];
  if (name.startsWith('mk')) return [CREATES];
  if (name === 'unlink') return [{ ...REMOVES, depth: 0 }];
  return [name.startsWith('rm') ? REMOVES : { follow: name !== 'lchown' && name !== 'lutimes' }];
}

/**
 * Readies one path of a call. If the disk is to answer, the argument is made right for it.
 * @param {any[]} args
 * @param {number} index
 * @param {Change | undefined} change
 * @returns {Found}
 */
function settle(args, index, change) {
  const file = textOf(args[index]);
  if (isOnVolume(file)) return undefined;
  const found = change === undefined ? mount.locate(file) : mount.prepare(file, change);
  if (typeof found === 'object' || typeof found === 'number') return found;
  args[index] = found ?? args[index];
  // Nothing is made in a real /snapshot.
  const place = found ?? file;
  const isInSnapshot = path.isAbsolute(place) && (path.resolve(place) + path.sep).startsWith(mount.base + path.sep);
  return change?.creates && isInSnapshot ? UV_ENOENT : undefined;
}

/** @param {Call} call */
module.exports = function write(call) {
  const { name, args, file } = call;
  const given = args.slice();
  const changes = changesOf(call);
  const isCopy = name === 'copyFile' || name.startsWith('cpSync');
  /** @param {number} errno */
  const failure = (errno) =>
    fsError(errno, isCopy ? 'copyfile' : (SYSCALLS[name] ?? name), file, changes[1] && textOf(given[1]));
  /** @type {Found[]} */
  let found;
  try {
    if (name === 'symlink') aimLink(args);
    const existing = name === 'mkdir' && packedAt(file);
    found = existing
      ? [existing]
      : changes.map((change, i) => (change || isCopy ? settle(args, i, change) : undefined));
  } catch (/** @type {any} */ error) {
    return answer(args, () => {
      throw error.errno === undefined ? error : Object.assign(failure(error.errno), { cause: error });
    });
  }
  const { 0: from, 1: to } = found;
  const isRedirected = args[0] !== given[0] || args[1] !== given[1];
  if (name === 'mkdtemp' && from === undefined && isRedirected)
    return answer(args, () => require('./listings.js').encode(file + disk.mkdtemp(args[0], 'utf8').slice(-6), args[1]));
  if (name === 'mkdir' && from === undefined && isRedirected && mount.home !== undefined)
    return answer(args, () => {
      const first = disk.mkdir(args[0], args[1], args[2]);
      return first && path.toNamespacedPath(mount.shown(mount.normalize(first)));
    });
  if (from === undefined && to === undefined) return call.onDisk(args);
  return answer(args, () => {
    if (from !== undefined && Object.hasOwn(reads, name)) return reads[name](from, call);
    if (name === 'cpSyncCheckPaths') require('./copy.js').checkPaths(given);
    if (isCopy && from !== undefined && to === undefined) return require('./copy.js').calls[name](from, call);
    if (name === 'rmSync' && typeof from === 'number') return undefined;
    if (name === 'mkdir' && args[2] && typeof from === 'object' && from.isFolder) return undefined;
    throw failure(refusal(name, from, to));
  });
};

/**
 * An app may make sure of its folders at each start, also in a read-only home.
 * @param {string} file
 */
function packedAt(file) {
  const found = mount.locate(file);
  if (found === undefined && path.isAbsolute(file) && mount.isBase(path.resolve(file))) return mount.top.parent;
  return typeof found === 'object' ? found : undefined;
}

/**
 * @param {string} name
 * @param {Found} from
 * @param {Found} to
 */
function refusal(name, from, to) {
  if (name === 'mkdir') return typeof from === 'object' ? UV_EEXIST : UV_EROFS;
  if (typeof from === 'number' && !['writeFileUtf8', 'mkdtemp', 'mkstemp'].includes(name)) return from;
  return name === 'link' && to === undefined ? UV_EXDEV : UV_EROFS;
}

/**
 * Other programs follow links too, so a link must name a real path. One outside the app must find copies there.
 * @param {any[]} args
 */
function aimLink(args) {
  const link = path.resolve(textOf(args[1]));
  const target = path.resolve(path.dirname(link), textOf(args[0]));
  const isInside = mount.isInApp(link);
  if (isInside && !path.isAbsolute(textOf(args[0]))) return;
  const packed = mount.entryAt(target);
  if (packed === undefined && !mount.isInApp(target)) return;
  const place = attempt(
    () => mount.prepare(target, { follow: !isInside, creates: true, depth: isInside ? 0 : Infinity }) ?? args[0],
  );
  if (typeof place === 'string') args[0] = place;
  else if (packed !== undefined && !isInside && place !== args[0])
    args[0] = require('../native/extract.js').extract(packed);
}
