// Node 26 reads or writes a whole file in one native job, out of the backpack's sight. Where a path
// may be packed, these stand in, and do the same through an ordinary handle.
'use strict';

const { internal, recompile } = require('../internals.js');
const { defer } = require('./forms.js');

const { open } = internal('fs/promises').exports;

/**
 * @param {Parameters<typeof import('node:fs/promises').open>} opening
 * @param {(handle: import('node:fs/promises').FileHandle) => Promise<unknown[]>} work gives what follows the error in the job's answer
 */
function job(opening, work) {
  async function perform() {
    const handle = await open(...opening);
    try {
      return [null, ...(await work(handle))];
    } finally {
      await handle.close();
    }
  }
  return {
    /** @type {(...outcome: unknown[]) => void} Node sets it. */
    ondone() {},
    run() {
      perform()
        // Like one from libuv, the error has no frames.
        .catch((error) => [Object.assign(error, { stack: `${error}` })])
        .then((outcome) => defer(() => this.ondone(...outcome)));
    },
  };
}

const NO_DESCRIPTOR = -1;

/** @type {Record<string, (...args: any[]) => object>} */
const standIns = {
  ReadFileJob: (file, flags) => job([file, flags], async (handle) => [await handle.readFile(), NO_DESCRIPTOR]),
  WriteFileJob: (file, flags, mode, data) => job([file, flags, mode], (handle) => handle.writeFile(data).then(() => [])),
};

/** @type {any} */
let copy;

/** `fs` captured the native jobs as Node started. A second copy of it captures the stand-ins. */
const freshFs = () => (copy ??= recompile('fs'));

module.exports = { standIns, freshFs };
