// Which descriptors stand for packed files. Each is a real one of the null device, so its number is
// unique, and closing it or writing to it does what it does for any file that is open for reading.
// Descriptors belong to the whole process, so all threads share one table.
'use strict';

const { Entry } = require('../backpack.js');
const { pack } = require('../payload.js');
const disk = require('../disk/bindings.js');

const NULL_DEVICE = process.platform === 'win32' ? '\\\\.\\nul' : '/dev/null';
const MAX_DESCRIPTORS = 2 ** 20;
const { DEVICE, MODE, INODE } = { DEVICE: 0, MODE: 1, INODE: 7 };

/** @type {SharedArrayBuffer} Only the pages that are touched take up memory. */
const table = host.parentState?.descriptors ?? new SharedArrayBuffer(8 * MAX_DESCRIPTORS);
const entryIds = new Uint32Array(table, 0, MAX_DESCRIPTORS);
const positions = new Uint32Array(table, 4 * MAX_DESCRIPTORS);

class OpenFile {
  /**
   * @param {number} fd
   * @param {Entry} entry
   */
  constructor(fd, entry) {
    this.fd = fd;
    this.entry = entry;
    this.slice = entry.isFolder ? () => Buffer.alloc(0) : entry.open();
  }

  get position() {
    return positions[this.fd];
  }

  set position(position) {
    positions[this.fd] = position;
  }
}

// The app may put setters on Object.prototype.
Object.setPrototypeOf(OpenFile.prototype, null);

/** @type {Map<number, OpenFile>} Those that this thread has used. */
const files = new Map();

/**
 * @param {number} fd
 * @param {Entry} entry
 */
function register(fd, entry) {
  files.set(fd, new OpenFile(fd, entry));
  positions[fd] = 0;
  entryIds[fd] = entry.id;
  return fd;
}

/** @param {number} fd */
function forget(fd) {
  if (entryIds[fd]) entryIds[fd] = 0;
  files.delete(fd);
}

/** @param {Entry} entry */
const open = (entry) => register(disk.open(NULL_DEVICE, 0, 0), entry);

/** @param {Entry} entry */
function openHandle(entry) {
  // Unlike `open`, this leaves closing to the handle, even in a worker that tracks its descriptors.
  const handle = disk.openFileHandle(NULL_DEVICE, 0, 0, undefined, {});
  register(handle.fd, entry);
  return handle;
}

/** @param {unknown} fd */
function openFileOf(fd) {
  if (typeof fd !== 'number' || !entryIds[fd]) return undefined;
  // A worker's end or a collected handle closes a descriptor unseen, and its number is used again.
  if (!isNullDevice(fd)) return undefined;
  if (files.get(fd)?.entry.id !== entryIds[fd]) files.set(fd, new OpenFile(fd, entryWithId(entryIds[fd])));
  return files.get(fd);
}

/** @type {Float64Array | undefined} */
let nullStats;

/** @param {number} fd */
function isNullDevice(fd) {
  if (process.platform === 'win32') return (disk.fstat(fd, false, undefined, false)?.[MODE] & 0o170000) === 0o020000;
  const expected = (nullStats ??= disk.stat(NULL_DEVICE, false, undefined, true).slice());
  const stats = disk.fstat(fd, false, undefined, false);
  return stats?.[DEVICE] === expected[DEVICE] && stats[INODE] === expected[INODE];
}

/**
 * @param {number} id
 * @returns {Entry}
 */
function entryWithId(id) {
  for (let parent = id - 1; parent >= 0; parent--) {
    const { isFolder, first, second } = new Entry(pack, parent, '', undefined);
    if (isFolder && first <= id && id < first + second) return entryWithId(parent).children()[id - first];
  }
  return pack.root;
}

module.exports = { table, open, openHandle, openFileOf, forget };
