'use strict';

const attempt = require('../attempt.js');
const disk = require('../disk/bindings.js');

/** @param {string} text a line for the operator, on standard error */
module.exports = (text) =>
  void attempt(() => disk.writeBuffers(2, [Buffer.from(`${host.manifest.name}: ${text}\n`)], null));
