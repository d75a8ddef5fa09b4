// crc: prints the CRC-32C of standard input. Run `npm ci` here before you build it.
const { readFileSync } = require('node:fs');
const { crc32c } = require('@node-rs/crc32');

console.log(crc32c(readFileSync(0)).toString(16).padStart(8, '0'));
