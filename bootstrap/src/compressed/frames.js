// Reads a compressed blob, a frame at a time.
'use strict';

const { FastBuffer, createUnsafeBuffer } = require('../internals.js').internal('buffer');
const decode = require('./decode.js');
const newKept = require('./kept.js');

/** @typedef {import('../backpack.js').Backpack} Backpack */

const FRAME_SIZE = 1024 * 1024;
const MOST_FRAMES = 4096;
const ZSTD_WITH_DICTIONARY = 3;

/** @type {Buffer | undefined} Fresh memory costs as much as decoding does. */
let scratch;

class Frames {
  /**
   * @param {Backpack} pack
   * @param {number} blob
   */
  constructor(pack, blob) {
    this.pack = pack;
    this.blob = blob;
    this.size = pack.blobField(blob, 8);
    this.count = Math.ceil(this.size / FRAME_SIZE);
  }

  /** @param {number} number */
  sizeOf(number) {
    return Math.min(FRAME_SIZE, this.size - number * FRAME_SIZE);
  }

  /**
   * @param {number} number
   * @returns {Buffer | undefined} nothing if the table points outside the blob
   */
  stored(number) {
    const offset = this.pack.blobField(this.blob, 0);
    const limit = offset + this.pack.blobField(this.blob, 4);
    if (this.count === 1) return this.pack.slice(offset, limit);
    const first = offset + 4 * this.count;
    const ends = this.pack.slice(offset, first);
    const start = first + (number === 0 ? 0 : ends.readUInt32LE(4 * (number - 1)));
    const end = first + ends.readUInt32LE(4 * number);
    return start < end && end <= limit && end - start < 2 * FRAME_SIZE ? this.pack.slice(start, end) : undefined;
  }

  /**
   * @param {number} number
   * @param {Buffer} [room] a new buffer by default
   * @returns {Buffer} its start, which holds the frame
   */
  decode(number, room = createUnsafeBuffer(this.sizeOf(number))) {
    const codec = this.pack.blobField(this.blob, 12);
    const dictionary = codec === ZSTD_WITH_DICTIONARY ? this.pack.dictionary() : undefined;
    const stored = this.stored(number);
    const target = new FastBuffer(room.buffer, room.byteOffset, this.sizeOf(number));
    if (stored === undefined || !decode(codec, stored, target, dictionary))
      throw require('../fs/errors.js').fsError(host.internalBinding('uv').UV_EIO, 'read');
    return target;
  }

  /** @param {number} number */
  kept(number) {
    return (this.pack.kept ??= newKept())(this.blob * MOST_FRAMES + number, () => this.decode(number));
  }

  /**
   * @param {boolean} isBrief whether the caller is done with it before the next read
   * @returns {Buffer}
   */
  whole(isBrief) {
    if (this.count === 1)
      return this.kept(0) ?? this.decode(0, isBrief ? (scratch ??= createUnsafeBuffer(FRAME_SIZE)) : undefined);
    const all = createUnsafeBuffer(this.size);
    for (let number = 0; number < this.count; number++) {
      const place = all.subarray(number * FRAME_SIZE);
      if (this.kept(number)?.copy(place) === undefined) this.decode(number, place);
    }
    return all;
  }

  /**
   * @param {boolean} isOnce whether the file is being copied, so that none of it is worth keeping
   * @returns {import('../backpack.js').Slice}
   */
  open(isOnce) {
    /** @type {Buffer | undefined} */
    let room;
    /** @type {{ number: number, bytes: Buffer } | undefined} */
    let last;
    /** @type {import('../backpack.js').Slice} Stops at the end of the frame. */
    const part = (start, end) => {
      const number = Math.floor(start / FRAME_SIZE);
      if (last?.number !== number) {
        // A damaged frame would spoil the one that is in the room.
        last = undefined;
        const often = isOnce ? undefined : this.kept(number);
        last = { number, bytes: often ?? this.decode(number, (room ??= createUnsafeBuffer(this.sizeOf(0)))) };
      }
      return last.bytes.subarray(start % FRAME_SIZE, end - number * FRAME_SIZE);
    };
    return (start, end) => {
      if (start === end) return new FastBuffer();
      if ((start % FRAME_SIZE) + (end - start) <= FRAME_SIZE) return part(start, end);
      const joined = createUnsafeBuffer(end - start);
      for (let at = start; at < end;) at += part(at, end).copy(joined, at - start);
      return joined;
    };
  }
}

// The app may put setters on Object.prototype.
Object.setPrototypeOf(Frames.prototype, null);

/** @type {(pack: Backpack, blob: number) => Frames} */
module.exports = (pack, blob) => new Frames(pack, blob);
