// Reads the format of docs/backpack-format.md, touching only the parts that are asked for.
'use strict';

const { isAscii } = require('node:buffer');

const VERSION = 2;
const HEADER_SIZE = 64;
const ENTRY_SIZE = 16;
const BLOB_SIZE = 48;
const FRAME_SIZE = 1024 * 1024;
const NONE = 0xffffffff;
const TYPE_MASK = 0o170000;
const [RAW, GZIP, , ZSTD_WITH_DICTIONARY] = [0, 1, 2, 3];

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
    /** @type {Buffer | undefined} */
    this.dictionary = undefined;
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
    const at = HEADER_SIZE + ENTRY_SIZE * entry;
    return this.text(this.view.getUint32(at, true), this.view.getUint16(at + 4, true));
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
   * @returns {Buffer}
   */
  bytes(blob) {
    const offset = this.blobField(blob, 0);
    const size = this.blobField(blob, 8);
    if (this.blobField(blob, 12) === RAW) return this.slice(offset, offset + size);
    return size > FRAME_SIZE ? this.open(blob)(0, size) : this.frame(blob, 0);
  }

  /**
   * Reads ranges of a blob. Of a compressed one, it keeps only the last frame that it decoded.
   * @param {number} blob
   * @returns {Slice}
   */
  open(blob) {
    const offset = this.blobField(blob, 0);
    if (this.blobField(blob, 12) === RAW) return (start, end) => this.slice(offset + start, offset + end);
    /** @type {{ number: number, bytes: Buffer } | undefined} */
    let last;
    /** @type {Slice} Stops at the end of the frame. */
    const part = (start, end) => {
      const number = Math.floor(start / FRAME_SIZE);
      if (last?.number !== number) last = { number, bytes: this.frame(blob, number) };
      return last.bytes.subarray(start % FRAME_SIZE, end - number * FRAME_SIZE);
    };
    return (start, end) => {
      if (start === end) return Buffer.alloc(0);
      if ((start % FRAME_SIZE) + (end - start) <= FRAME_SIZE) return part(start, end);
      const joined = Buffer.allocUnsafeSlow(end - start);
      for (let at = start; at < end;) at += part(at, end).copy(joined, at - start);
      return joined;
    };
  }

  /**
   * @param {number} blob a compressed one
   * @param {number} number
   * @returns {Buffer}
   */
  frame(blob, number) {
    const offset = this.blobField(blob, 0);
    const size = this.blobField(blob, 8);
    if (size <= FRAME_SIZE) return this.decode(blob, this.slice(offset, offset + this.blobField(blob, 4)), size);
    const framesAt = offset + 4 * Math.ceil(size / FRAME_SIZE);
    const ends = this.slice(offset, framesAt);
    const start = number === 0 ? 0 : ends.readUInt32LE(4 * (number - 1));
    return this.decode(blob, this.slice(framesAt + start, framesAt + ends.readUInt32LE(4 * number)), FRAME_SIZE);
  }

  /**
   * @param {number} blob
   * @param {Buffer} stored
   * @param {number} size at most
   * @returns {Buffer}
   */
  decode(blob, stored, size) {
    const codec = this.blobField(blob, 12);
    const zlib = require('node:zlib');
    // One chunk that holds all of it saves joining the pieces.
    const chunkSize = Math.max(64, size + 1);
    if (codec === GZIP) return zlib.gunzipSync(stored, { chunkSize });
    if (codec !== ZSTD_WITH_DICTIONARY) return zlib.zstdDecompressSync(stored, { chunkSize });
    this.dictionary ??= this.bytes(this.view.getUint32(24, true));
    return zlib.zstdDecompressSync(stored, { chunkSize, dictionary: this.dictionary });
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
    const bytes = /** @type {any} */ (this.bytes());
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
