// Node 26 reads and writes a whole file in one native job, which takes its path when it is made.
'use strict';

const fs = require('node:fs');
const mount = require('../mount.js');
const { internal, wrap } = require('../internals.js');
const textOf = require('./path-text.js');
const { defer } = require('./forms.js');

const binding = host.internalBinding('fs');

/**
 * @param {any} job
 * @param {string} file
 * @param {() => unknown} onDisk
 */
function run(job, file, onDisk) {
  if (mount.locate(file) === undefined) return onDisk();
  defer(() => {
    /** @type {unknown[]} */
    let outcome;
    try {
      const isRead = job instanceof binding.ReadFileJob;
      const fd = binding.open(file, isRead ? 0 : fs.constants.O_WRONLY | fs.constants.O_CREAT, 0o666);
      // Given a descriptor, Node reads on in the ordinary way. A write gets here only if the disk has the folder.
      outcome = isRead ? [null, undefined, fd, binding.fstat(fd, false, undefined, false)[8]] : (binding.close(fd), []);
    } catch (error) {
      outcome = [error];
    }
    if (outcome.length === 0) onDisk();
    else job.ondone(...outcome);
  });
  return undefined;
}

let followsRedirects = false;

/** From now on some paths stand for others on the disk, which a write must know before its job is made. */
function followRedirects() {
  if (followsRedirects || binding.WriteFileJob === undefined) return;
  followsRedirects = true;
  const redirected = (/** @type {any} */ file) => {
    const named = internal('url').toPathIfFileURL(file);
    const found = typeof named === 'string' || ArrayBuffer.isView(named) ? mount.locate(textOf(named)) : undefined;
    return typeof found === 'string' ? found : file;
  };
  wrap(
    fs,
    'writeFile',
    (writeFile) =>
      (file, ...rest) =>
        writeFile(redirected(file), ...rest),
  );
  binding.WriteFileJob = new Proxy(binding.WriteFileJob, {
    construct: (Job, [file, ...rest]) => new Job(redirected(file), ...rest),
  });
}

module.exports = { run, followRedirects };
