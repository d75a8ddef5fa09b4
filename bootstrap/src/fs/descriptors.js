// Open packed files. Each holds a real descriptor of the null device, so its number is unique, and
// closing it or writing to it does what it does for any file that is open for reading.
'use strict';

const { wrap, whenLoaded, recompile, internal } = require('../internals.js');
const disk = require('./disk.js');
const { answer } = require('./forms.js');

/** @typedef {import('../backpack.js').Entry} Entry */
/**
 * @typedef {object} OpenFile
 * @property {Entry} entry
 * @property {import('../backpack.js').Slice} slice
 * @property {number} position
 * @property {object} [handle] kept alive, since collecting it would close the descriptor unseen
 */

const binding = host.internalBinding('fs');
const uv = host.internalBinding('uv');
const NULL_DEVICE = process.platform === 'win32' ? '\\\\.\\nul' : '/dev/null';

/** @type {Map<number, OpenFile>} */
const files = new Map();

/** @param {Entry} entry */
const opened = (entry) => ({ entry, slice: entry.isFolder ? () => Buffer.alloc(0) : entry.open(), position: 0 });

/** @param {Entry} entry */
function open(entry) {
  const fd = disk.open(NULL_DEVICE, 0, 0);
  files.set(fd, opened(entry));
  return fd;
}

/** @param {Entry} entry */
function openHandle(entry) {
  // Unlike `open`, this leaves closing to the handle, even in a worker that tracks its descriptors.
  const handle = disk.openFileHandle(NULL_DEVICE, 0, 0, undefined, {});
  files.set(handle.fd, { ...opened(entry), handle });
  return handle;
}

/**
 * @param {OpenFile} file
 * @param {ArrayBufferView[]} targets
 * @param {number | bigint | null} position where to read; else from the file's own position, which moves
 */
function readInto(file, targets, position) {
  if (file.entry.isFolder) throw require('./errors.js').fsError(uv.UV_EISDIR, 'read');
  const moves = position === null || !(position >= 0);
  const start = moves ? file.position : Number(position);
  const { size } = file.entry;
  let at = start;
  for (const { buffer, byteOffset, byteLength } of targets) {
    const length = Math.min(byteLength, size - at);
    if (length <= 0) continue;
    new Uint8Array(buffer, byteOffset, length).set(file.slice(at, at + length));
    at += length;
  }
  if (moves) file.position = at;
  return at - start;
}

/** @param {string} syscall */
const readOnly = (syscall) => () => {
  throw require('./errors.js').fsError(uv.UV_EROFS, syscall);
};

/** @type {Record<string, (file: OpenFile, args: any[]) => unknown>} */
const calls = {
  fstat: (file, args) => require('./stats.js')(file.entry, args[1]),
  read: (file, [, { buffer, byteOffset }, offset, length, position]) =>
    readInto(file, [new Uint8Array(buffer, byteOffset + offset, length)], position),
  readBuffers: (file, [, buffers, position]) => readInto(file, buffers, position),
  readFileUtf8(file) {
    const rest = Buffer.allocUnsafe(Math.max(0, file.entry.size - file.position));
    readInto(file, [rest], null);
    return rest.toString();
  },
  fsync() {},
  fdatasync() {},
  fchmod: readOnly('fchmod'),
  fchown: readOnly('fchown'),
  futimes: readOnly('futime'),
};

for (const [name, call] of Object.entries(calls)) {
  wrap(binding, name, (original) => (...args) => {
    const file = files.get(args[0]);
    return file === undefined ? original.apply(binding, args) : answer(args, () => call(file, args));
  });
}
wrap(binding, 'close', (close) => (...args) => {
  files.delete(args[0]);
  return close.apply(binding, args);
});
for (const name of ['close', 'closeSync', 'releaseFD']) {
  wrap(
    binding.FileHandle.prototype,
    name,
    (release) =>
      function () {
        if (files.get(this.fd)?.handle === this) files.delete(this.fd);
        return release.call(this);
      },
  );
}
// The callback form of readFile captures `read` and `close` as it loads, which may have been earlier.
const READ_CONTEXT = 'internal/fs/read/context';
if (host.builtins.get(READ_CONTEXT).loaded) {
  const { read, close } = recompile(READ_CONTEXT).prototype;
  Object.assign(host.builtins.get(READ_CONTEXT).exports.prototype, { read, close });
}
whenLoaded('internal/fs/promises', ({ FileHandle }) => {
  wrap(
    FileHandle.prototype,
    internal('worker/js_transferable').kTransferList,
    (list) =>
      function () {
        if (files.has(this.fd)) require('./real-descriptors.js').makeReal(this);
        return list.call(this);
      },
  );
});

module.exports = { open, openHandle, files };
