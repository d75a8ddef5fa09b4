// The first write to a packed file goes to a draft, which takes the file's name when it is whole.
'use strict';

const { basename, dirname, join } = require('node:path');
const attempt = require('../attempt.js');
const { internal, wrap } = require('../internals.js');
const disk = require('../fs/disk.js');
const { makeFolders, writeText, uniqueName } = require('../fs/files.js');
const { hidden } = require('./place.js');

/** A file that stays open for longer is a log, which others must be able to follow. */
const PATIENCE_MILLISECONDS = 10_000;

/**
 * An empty file that can be renamed to `file`. It lies out of sight, unless that is on another device.
 * @param {string} file
 * @returns {string}
 */
function draftFor(file) {
  const beside = join(dirname(file), `.jpkg-${uniqueName()}`);
  try {
    writeText(beside, '');
  } catch (/** @type {any} */ error) {
    throw Object.assign(error, { message: error.message.replace(beside, () => file), path: file });
  }
  const aside = join(hidden, 'drafts', basename(beside));
  return attempt(() => makeFolders(dirname(aside)) ?? disk.rename(beside, aside) ?? aside) ?? beside;
}

/**
 * @template T
 * @param {string} file
 * @param {(draft: string) => T} work writes the draft, and gives it its name
 */
function withDraft(file, work) {
  const draft = draftFor(file);
  try {
    return work(draft);
  } catch (error) {
    attempt(() => disk.unlink(draft));
    throw error;
  }
}

/** @type {Map<number, { file: string, finish: () => void }> | undefined} By descriptor. */
let open;

/** @param {number} fd */
function settle(fd) {
  const pending = open?.get(fd);
  open?.delete(fd);
  pending?.finish();
}

/** @param {string} [below] a file or a folder; all drafts, without it */
function settleAll(below = '') {
  open?.forEach(({ file }, fd) => file.startsWith(below) && settle(fd));
}

function watchDescriptors() {
  const binding = host.internalBinding('fs');
  const settling = (/** @type {Function} */ original) =>
    /** @this {any} */
    function (/** @type {any[]} */ ...args) {
      settle(typeof args[0] === 'number' ? args[0] : this.fd);
      return Reflect.apply(original, this, args);
    };
  ['close', 'fsync', 'fdatasync'].forEach((name) => wrap(binding, name, settling));
  ['close', 'closeSync'].forEach((name) => wrap(binding.FileHandle.prototype, name, settling));
  process.on('exit', () => settleAll());
  return new Map();
}

/**
 * @param {number} fd of a draft
 * @param {string} file
 * @param {() => void} finish runs once the descriptor is closed or synced
 */
function untilClosed(fd, file, finish) {
  const pending = { file, finish };
  (open ??= watchDescriptors()).set(fd, pending);
  internal('timers').setUnrefTimeout(() => open?.get(fd) === pending && attempt(() => settle(fd)), PATIENCE_MILLISECONDS);
}

module.exports = { withDraft, untilClosed, settleAll };
