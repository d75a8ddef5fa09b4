// Stands an extracted copy in for an open packed file, where native code will read the descriptor.
'use strict';

const disk = require('./disk.js');

const binding = host.internalBinding('fs');

/**
 * @param {unknown} fd
 * @returns {any} a native handle of the copy, at the same position, if `fd` is a packed file's
 */
function realHandle(fd) {
  const file = require('./descriptors.js').files.get(/** @type {number} */ (fd));
  if (file === undefined) return undefined;
  const handle = disk.openFileHandle(require('../native/extract.js').extract(file.entry), 0, 0, undefined, {});
  if (file.position > 0) disk.read(handle.fd, Buffer.allocUnsafe(file.position), 0, file.position, -1);
  return handle;
}

/** @param {any} fileHandle a public FileHandle on its way to another thread */
function makeReal(fileHandle) {
  const keyOf = (/** @type {string} */ name) =>
    /** @type {symbol} */ (Object.getOwnPropertySymbols(fileHandle).find((key) => key.description === name));
  const copy = realHandle(fileHandle.fd);
  fileHandle[keyOf('kHandle')].close();
  fileHandle[keyOf('kHandle')] = copy;
  fileHandle[keyOf('kFd')] = copy.fd;
}

/** HTTP/2 pipes a descriptor through a native handle of its own, which it then closes or releases. */
function serveHttp2() {
  binding.FileHandle = new Proxy(binding.FileHandle, {
    construct(FileHandle, [fd, ...range]) {
      const copy = realHandle(fd);
      if (copy === undefined) return new FileHandle(fd, ...range);
      const handle = new FileHandle(copy.fd, ...range);
      copy.releaseFD();
      const close = handle.close.bind(handle);
      handle.releaseFD = close;
      handle.close = () => close().then(() => binding.close(fd));
      return handle;
    },
  });
}

module.exports = { realHandle, makeReal, serveHttp2 };
