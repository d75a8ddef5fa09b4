// Stands an extracted copy in for an open packed file, where native code will read the descriptor.
'use strict';

const disk = require('../disk/bindings.js');

const binding = host.internalBinding('fs');

/**
 * @param {unknown} fd
 * @returns {any} a native handle of the copy, at the same position, if `fd` is a packed file's
 */
function realHandle(fd) {
  const file = require('./open-files.js').openFileOf(fd);
  if (file === undefined) return undefined;
  const handle = disk.openFileHandle(require('../native/extract.js').extract(file.entry), 0, 0, undefined, {});
  if (file.position > 0) disk.read(handle.fd, Buffer.allocUnsafe(file.position), 0, file.position, -1);
  return handle;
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

module.exports = { realHandle, serveHttp2 };
