// Code caches for a target that the build's host couldn't run. The first start makes them. They are
// safe to lose: whatever is missing, damaged or can't be written is compiled from its source.
'use strict';

const { sep } = require('node:path');
const disk = require('../fs/disk.js');
const cacheFolder = require('../native/cache-folder.js');

const { crc32 } = host.internalBinding('zlib');
const { FastBuffer } = require('../internals.js').internal('buffer');
/** Reading a file costs more than compiling this little. */
const SMALLEST_SOURCE = 512;
/** V8 trusts a cache's bytes, so each file starts with their CRC-32, padded to keep them aligned. */
const HEADER_SIZE = 8;

/** @type {string | null | undefined} */
let folder;

function findFolder() {
  try {
    const found = `${cacheFolder.prepare()}${sep}code-${host.internalBinding('v8').cachedDataVersionTag()}`;
    if (cacheFolder.isTemporary()) return null;
    disk.mkdir(found, 0o700, true);
    return found;
  } catch {
    return null;
  }
}

/**
 * @param {import('../backpack.js').Entry} entry
 * @param {'commonjs' | 'module'} format
 */
function fileOf(entry, format) {
  if (folder === undefined) folder = findFolder();
  return folder === null ? undefined : `${folder}${sep}${entry.id}.${format}`;
}

/** @param {import('../backpack.js').Entry} entry */
const isKnownAsCommonJS = (entry) => entry.size >= SMALLEST_SOURCE && disk.existsSync(fileOf(entry, 'commonjs') ?? '');

/** @param {string} file */
function read(file) {
  const size = disk.stat(file, false, undefined, false)?.[8] ?? 0;
  if (size <= HEADER_SIZE) return undefined;
  const bytes = Buffer.allocUnsafeSlow(size);
  const fd = disk.open(file, 0, 0);
  try {
    disk.read(fd, bytes, 0, size, 0);
  } finally {
    disk.close(fd);
  }
  const cache = new FastBuffer(bytes.buffer, HEADER_SIZE);
  return bytes.readUInt32LE(0) === crc32(cache, 0) ? cache : undefined;
}

/**
 * @param {string} file
 * @param {Buffer} cache
 */
function write(file, cache) {
  const header = Buffer.alloc(HEADER_SIZE);
  header.writeUInt32LE(crc32(cache, 0));
  cacheFolder.publish(file, (draft) => require('node:fs').writeFileSync(draft, Buffer.concat([header, cache])));
}

/**
 * @template T
 * @param {import('../backpack.js').Entry} entry
 * @param {string} source
 * @param {'commonjs' | 'module'} format
 * @param {(source: string, cache: Buffer) => T | undefined} compile
 */
function compileThrough(entry, source, format, compile) {
  const file = entry.size < SMALLEST_SOURCE ? undefined : fileOf(entry, format);
  if (file === undefined) return undefined;
  let cache;
  try {
    cache = read(file);
    // Eager compiling switches a flag of the whole process, so only one thread may do it.
    if (cache === undefined && host.internalBinding('worker').isMainThread) {
      cache = require('./eager.js').compileEagerly(source, format, file);
      write(file, cache);
    }
  } catch (error) {
    // Node will report a syntax error. After any other, such as a full disk, the cache isn't worth its cost.
    if (!(error instanceof SyntaxError)) folder = null;
  }
  return cache && compile(source, cache);
}

module.exports = { compileThrough, isKnownAsCommonJS };
