// Windows opens a console for each child that wants one and whose parent has none. `windowsHide`
// prevents that, but would also hide a program that has windows of its own.
'use strict';

const fs = require('node:fs');
const attempt = require('../attempt.js');
const { Child } = require('../children/child.js');

const SUBSYSTEM = 92;
const WINDOWED = 2;

/** @param {string} program */
function subsystemOf(program) {
  const head = Buffer.alloc(4096);
  const fd = fs.openSync(program, 'r');
  try {
    fs.readSync(fd, head);
  } finally {
    fs.closeSync(fd);
  }
  return head.readUInt16LE(head.readUInt32LE(60) + SUBSYSTEM);
}

/**
 * @param {any} options libuv's
 * @returns {any} the same, or a copy that hides the console
 */
module.exports = function withoutConsole(options) {
  const isWindowed = attempt(() => {
    const child = new Child(options);
    // Windows looks in the working folder first.
    return subsystemOf(`${child.which(child.resolve(child.file)) ?? child.which(child.file)}`) === WINDOWED;
  });
  return isWindowed ? options : { __proto__: null, ...options, windowsHide: true };
};
