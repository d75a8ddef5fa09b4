// Decodes one frame. zstd goes to Node's binding, since node:zlib takes longer to load, and to set
// a stream up, than most files take to decode.
'use strict';

const attempt = require('../attempt.js');

const { ZstdDecompress } = host.internalBinding('zlib');
const GZIP = 1;
const END = 2;
/** What a call has left: room in the output, and input. */
const left = new Uint32Array(2);

/** @type {Map<Buffer | undefined, any>} By dictionary. Each serves frame after frame. */
const decoders = new Map();
let hasFailed = false;

/** @param {Buffer | undefined} dictionary */
function newDecoder(dictionary) {
  const decoder = new ZstdDecompress();
  Object.defineProperty(decoder, 'onerror', { value: () => void (hasFailed = true) });
  decoder.init(new Uint32Array(0), undefined, left, () => {}, dictionary);
  return decoder;
}

/**
 * @param {Buffer} stored
 * @param {Buffer} target
 * @param {Buffer | undefined} dictionary
 */
function unzstd(stored, target, dictionary) {
  const decoder = decoders.get(dictionary) ?? attempt(() => newDecoder(dictionary));
  hasFailed = decoder === undefined;
  decoder?.writeSync(END, stored, 0, stored.length, target, 0, target.length);
  const isWhole = !hasFailed && left[0] === 0 && left[1] === 0;
  if (isWhole) decoders.set(dictionary, decoder);
  else decoders.delete(dictionary);
  return isWhole;
}

/**
 * @param {Buffer} stored
 * @param {Buffer} target
 */
function gunzip(stored, target) {
  // One chunk that holds all of it saves joining the pieces.
  const bytes = attempt(() => require('node:zlib').gunzipSync(stored, { chunkSize: Math.max(64, target.length + 1) }));
  return bytes?.length === target.length && bytes.copy(target) === target.length;
}

/**
 * @param {number} codec
 * @param {Buffer} stored
 * @param {Buffer} target as long as the frame should be
 * @param {Buffer | undefined} dictionary
 * @returns {boolean} whether the frame filled it, and matched its checksum
 */
module.exports = (codec, stored, target, dictionary) =>
  codec === GZIP ? gunzip(stored, target) : unzstd(stored, target, dictionary);
