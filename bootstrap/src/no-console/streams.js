// Lets a Windows program with no console write to its standard streams. Node gives it NUL for a
// stream that is missing, but a parent may also hand down a console that isn't this program's.
'use strict';

const fs = require('node:fs');
const { internal, wrap } = require('../internals.js');

const binding = host.internalBinding('fs');

/** @param {number} fd */
function isUnwritable(fd) {
  // A pipe's reader may take an empty write for the end.
  if (internal('util').guessHandleType(fd) === 'PIPE') return false;
  try {
    fs.writeSync(fd, Buffer.alloc(0));
    return false;
  } catch {
    return true;
  }
}

/** @param {number[]} fds */
function sendToNul(fds) {
  const nul = fs.openSync('\\\\.\\NUL', 'w');
  for (const name of ['writeBuffer', 'writeBuffers', 'writeString']) {
    wrap(binding, name, (write) => (fd, ...rest) => write.call(binding, fds.includes(fd) ? nul : fd, ...rest));
  }
}

/**
 * Where Node can't open its own kind of stream, plain writes serve.
 * @param {'stdout' | 'stderr'} name
 * @param {number} fd
 */
function openSomehow(name, fd) {
  const open = /** @type {() => unknown} */ (Object.getOwnPropertyDescriptor(process, name)?.get);
  const plain = () => new (internal('fs/sync_write_stream'))(fd, { autoClose: false });
  /** @type {unknown} */
  let stream;
  Object.defineProperty(process, name, { get: () => (stream ??= require('../attempt.js')(() => open.call(process)) ?? plain()) });
}

if (host.internalBinding('worker').isMainThread) {
  openSomehow('stdout', 1);
  openSomehow('stderr', 2);
}
const unwritable = [1, 2].filter(isUnwritable);
if (unwritable.length > 0) sendToNul(unwritable);
