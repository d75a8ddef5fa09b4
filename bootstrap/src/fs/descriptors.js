// The calls that take a descriptor, which may be a packed file's.
'use strict';

const { wrap, recompile } = require('../internals.js');
const { table, open, openHandle, openFileOf, forget } = require('./open-files.js');
const { answer } = require('./forms.js');

/** @typedef {NonNullable<ReturnType<typeof openFileOf>>} OpenFile */

const binding = host.internalBinding('fs');
const uv = host.internalBinding('uv');
const STEP = 1024 * 1024;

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
  for (let i = 0; i < targets.length; i++) {
    const { buffer, byteOffset, byteLength } = targets[i];
    const target = new Uint8Array(buffer, byteOffset, byteLength);
    for (const first = at, end = Math.min(size, at + byteLength); at < end;) {
      // No step crosses the edge of a compressed frame.
      const next = Math.min(end, at - (at % STEP) + STEP);
      target.set(file.slice(at, next), at - first);
      at = next;
    }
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
  fstat: (file, args) => require('./stats.js').statsOf(file.entry, args[1]),
  read: (file, { 1: { buffer, byteOffset }, 2: offset, 3: length, 4: position }) =>
    readInto(file, [new Uint8Array(buffer, byteOffset + offset, length)], position),
  readBuffers: (file, { 1: buffers, 2: position }) => readInto(file, buffers, position),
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

Object.keys(calls).forEach((name) => {
  wrap(binding, name, (original) => (...args) => {
    const file = openFileOf(args[0]);
    return file === undefined ? original.apply(binding, args) : answer(args, () => calls[name](file, args));
  });
});
wrap(binding, 'close', (close) => (...args) => {
  forget(args[0]);
  return close.apply(binding, args);
});
['close', 'closeSync'].forEach((name) => {
  wrap(
    binding.FileHandle.prototype,
    name,
    (release) =>
      function () {
        forget(this.fd);
        return release.call(this);
      },
  );
});
// The callback form of readFile captures `read` and `close` as it loads, which may have been earlier.
const READ_CONTEXT = 'internal/fs/read/context';
if (host.builtins.get(READ_CONTEXT).loaded) {
  const { read, close } = recompile(READ_CONTEXT).prototype;
  Object.assign(host.builtins.get(READ_CONTEXT).exports.prototype, { read, close });
}

module.exports = { table, open, openHandle };
