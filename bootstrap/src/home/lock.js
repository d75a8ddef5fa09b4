// Several processes may start at once, and none may use the home while one upgrades it.
'use strict';

const { join } = require('node:path');
const attempt = require('../attempt.js');
const disk = require('../disk/bindings.js');
const { statsOf, namesIn, remove } = require('../disk/files.js');
const { hidden } = require('./layout.js');

const ABANDONED_SECONDS = 10;
const lock = join(hidden, 'upgrading');
const machine = `-${Buffer.from(require('node:os').hostname()).toString('hex', 0, 32)}`;
let touched = 0;

/** Shows other starts that this one is still at work. */
function keep() {
  if (Date.now() - touched < 1000) return;
  touched = Date.now();
  attempt(() => disk.utimes(lock, touched / 1000, touched / 1000));
}

/** @param {string} holder */
function hasEnded(holder) {
  const pid = holder.endsWith(machine) ? parseInt(holder) : undefined;
  try {
    // In a container, each start may have the same id.
    return pid !== undefined && ((pid === process.pid && host.parentState === undefined) || !process.kill(pid, 0));
  } catch (/** @type {any} */ error) {
    return error.code === 'ESRCH';
  }
}

/** The lock is a folder that holds its holder's name. Of those who find that one gone, only one can rename it. */
function take() {
  const own = join(lock, process.pid + machine);
  for (;;) {
    try {
      disk.mkdir(lock, 0o777, false);
      return disk.mkdir(own, 0o777, false);
    } catch (/** @type {any} */ error) {
      if (error.code !== 'EEXIST' && error.code !== 'ENOENT') throw error;
      if (statsOf(hidden) === undefined) throw error;
    }
    const holder = namesIn(lock)[0];
    const idle = Math.abs(Date.now() / 1000 - (statsOf(lock)?.modified ?? Date.now() / 1000));
    if (holder === undefined ? idle > 1 : idle > ABANDONED_SECONDS || hasEnded(holder)) {
      try {
        if (holder !== undefined) return disk.rename(join(lock, holder), own);
        disk.rmdir(lock);
      } catch (/** @type {any} */ error) {
        if (error.code !== 'ENOENT' && error.code !== 'ENOTEMPTY') throw error;
      }
    }
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
  }
}

/** @param {() => void} work */
function locked(work) {
  take();
  try {
    work();
  } finally {
    attempt(() => remove(lock));
  }
}

module.exports = { locked, keep };
