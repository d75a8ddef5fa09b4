// A server's writes that take two paths: moves, copies and links.
'use strict';

const { dirname, resolve, sep } = require('node:path');
const mount = require('../mount.js');
const disk = require('../fs/disk.js');
const textOf = require('../fs/path-text.js');
const { calls: copyCalls, checkPaths } = require('../fs/copy.js');
const { statsOf } = require('../fs/files.js');
const { withoutMarker } = require('../fs/forms.js');
const { roleOf, eachOwn } = require('./layout.js');
const { spotOf, shownAt } = require('./overlay.js');
const { fail, makeRoom, reveal, release, copyUp, isFirstWrite, replace, now, isEmpty } = require('./targets.js');

/** @typedef {import('../backpack.js').Entry} Entry */
/** @typedef {import('../fs/dispatch.js').Call} Call */
/** @typedef {import('./targets.js').Target} Target */

const uv = host.internalBinding('uv');
const { COPYFILE_EXCL } = host.internalBinding('constants').fs;
const isWindows = sep === '\\';
const copies = () => require('./copies.js');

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

module.exports = { rulesForTwo, copy, symlink };
