// Reads the format of docs/backpack-format.md, touching only the parts that are asked for.
'use strict';

const { isAscii } = require('node:buffer');

const VERSION = 2;
const HEADER_SIZE = 64;
const ENTRY_SIZE = 16;
const BLOB_SIZE = 48;
const NONE = 0xffffffff;
const TYPE_MASK = 0o170000;
const RAW = 0;

/** @typedef {(start: number, end: number) => Buffer} Slice Gives bytes that must not be written to. */

class Backpack {
  /** @param {Slice} slice */
  constructor(slice) {
    const header = slice(0, HEADER_SIZE);
    const fields = new DataView(header.buffer, header.byteOffset, HEADER_SIZE);
    if (fields.getUint32(8, true) !== VERSION) throw new Error('This executable is damaged: download it again.');
    this.slice = slice;
    this.blobsAt = HEADER_SIZE + ENTRY_SIZE * fields.getUint32(12, true);
    this.namesAt = this.blobsAt + BLOB_SIZE * fields.getUint32(16, true);
    this.index = slice(0, this.namesAt + fields.getUint32(20, true));
    this.view = new DataView(this.index.buffer, this.index.byteOffset, this.index.length);
    /** @type {Map<number, string>} Searches in one folder start with the same few names. */
    this.names = new Map();
    /** @type {Buffer | undefined} */
    this.knownDictionary = undefined;
    /** @type {import('./compressed/kept.js').Kept | undefined} */
    this.kept = undefined;
    this.root = new Entry(this, 0, '', undefined);
  }

  get digest() {
    return this.index.toString('hex', 32, HEADER_SIZE);
  }

  /** The start of the digest, which names this build's folder in the cache. */
  get version() {
    return /** @type {any} */ (this.index).hexSlice(32, 42);
  }

  /**
   * @param {number} offset in the names
   * @param {number} length
   * @returns {string}
   */
  text(offset, length) {
    return /** @type {any} */ (this.index).utf8Slice(this.namesAt + offset, this.namesAt + offset + length);
  }

  /** @param {number} entry */
  nameOf(entry) {
    let name = this.names.get(entry);
    if (name === undefined) {
      const at = HEADER_SIZE + ENTRY_SIZE * entry;
      this.names.set(entry, (name = this.text(this.view.getUint32(at, true), this.view.getUint16(at + 4, true))));
    }
    return name;
  }

  /**
   * @param {number} blob
   * @param {0 | 4 | 8 | 12} field its offset, stored length, length or codec
   */
  blobField(blob, field) {
    return this.view.getUint32(this.blobsAt + BLOB_SIZE * blob + field, true);
  }

  /**
   * @param {number} blob
   * @param {boolean} [isBrief] whether the caller is done with the bytes before the next read
   * @returns {Buffer}
   */
  bytes(blob, isBrief = false) {
    if (this.blobField(blob, 12) !== RAW) return require('./compressed/frames.js')(this, blob).whole(isBrief);
    const offset = this.blobField(blob, 0);
    return this.slice(offset, offset + this.blobField(blob, 8));
  }

  /**
   * Reads ranges of a blob. Each slice lasts only until the next.
   * @param {number} blob
   * @param {boolean} [isOnce] whether it is being copied
   * @returns {Slice}
   */
  open(blob, isOnce = false) {
    if (this.blobField(blob, 12) !== RAW) return require('./compressed/frames.js')(this, blob).open(isOnce);
    const offset = this.blobField(blob, 0);
    return (start, end) => this.slice(offset + start, offset + end);
  }

  /** A copy, since a reader's slices may not last. */
  dictionary() {
    return (this.knownDictionary ??= Buffer.from(this.bytes(this.view.getUint32(24, true))));
  }
}

/** A file, folder or link. There is one object for each, so they can be compared and used as keys. */
class Entry {
  /**
   * @param {Backpack} pack
   * @param {number} id
   * @param {string} name
   * @param {Entry | undefined} parent
   */
  constructor(pack, id, name, parent) {
    const at = HEADER_SIZE + ENTRY_SIZE * id;
    this.pack = pack;
    this.id = id;
    this.name = name;
    this.parent = parent;
    this.mode = pack.view.getUint16(at + 6, true);
    this.isFolder = (this.mode & TYPE_MASK) === 0o040000;
    this.isLink = (this.mode & TYPE_MASK) === 0o120000;
    this.first = pack.view.getUint32(at + 8, true);
    this.second = pack.view.getUint32(at + 12, true);
    /** @type {Map<string, Entry> | undefined} */
    this.known = undefined;
  }

  get size() {
    if (this.isFolder) return 0;
    return this.isLink ? this.second : this.pack.blobField(this.first, 8);
  }

  get linkTarget() {
    return this.pack.text(this.first, this.second);
  }

  get isCompressed() {
    return this.pack.blobField(this.first, 12) !== RAW;
  }

  /** The SHA-256 of the file as it is stored, in hex. */
  get storedHash() {
    const end = this.pack.blobsAt + BLOB_SIZE * (this.first + 1);
    return this.pack.index.toString('hex', end - 32, end);
  }

  /**
   * @param {string} name
   * @returns {Entry | undefined}
   */
  child(name) {
    const known = this.known?.get(name);
    if (known !== undefined) return known;
    let low = this.first;
    let high = low + this.second;
    while (low < high) {
      const middle = (low + high) >>> 1;
      const candidate = this.pack.nameOf(middle);
      if (candidate === name) return this.adopt(middle, candidate);
      if (candidate < name) low = middle + 1;
      else high = middle;
    }
    return undefined;
  }

  /** @returns {Entry[]} */
  children() {
    return Array.from({ length: this.second }, (_, i) => {
      const name = this.pack.nameOf(this.first + i);
      return this.known?.get(name) ?? this.adopt(this.first + i, name);
    });
  }

  /**
   * @param {number} id
   * @param {string} name
   */
  adopt(id, name) {
    const entry = new Entry(this.pack, id, name, this);
    (this.known ??= new Map()).set(name, entry);
    return entry;
  }

  /** The file's contents, which must not be written to. */
  bytes() {
    return this.pack.bytes(this.first);
  }

  /** @returns {string} */
  text() {
    const bytes = /** @type {any} */ (this.pack.bytes(this.first, true));
    return isAscii(bytes) ? bytes.latin1Slice() : bytes.utf8Slice();
  }

  /** Reads ranges of the file, so that a huge one is never in memory. */
  open() {
    return this.pack.open(this.first);
  }

  attachment() {
    return this.second === NONE ? undefined : this.pack.bytes(this.second);
  }
}

// The app may put setters on Object.prototype.
Object.setPrototypeOf(Entry.prototype, null);

module.exports = { Backpack, Entry };
