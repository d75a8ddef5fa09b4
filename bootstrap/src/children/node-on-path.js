// A script or a program that calls `node` can't be rewritten, so where PATH has no Node it gets one.
'use strict';

const path = require('node:path');
const disk = require('../fs/disk.js');
const { headOf, headOfScript } = require('./child.js');

/** @typedef {import('./child.js').Child} Child */

/** Programs that run what their arguments name. */
const RUNNER =
  /(^|[\\/])((ba|da|z|k|a)?sh|cmd|\.|source|eval|env|nice|nohup|time|timeout|setsid|stdbuf|flock|xargs|find)(\.exe)?$/i;

/**
 * @param {string[]} words a program and its arguments
 * @param {Child} child
 */
function callsNode([command, ...args], child) {
  const texts = RUNNER.test(command)
    ? args.flatMap((arg) => [arg, headOf(child.resolve(arg))])
    : [headOfScript(child.which(command) ?? '')];
  return texts.some((text) => /(?<![\w./]|\w-)node(?![\w./-])/.test(text));
}

/**
 * @param {string[]} words a program that the child will run, and its arguments
 * @param {Child} child
 */
function provideNode(words, child) {
  if (!callsNode(words, child) || !child.lacksNode) return;
  const cacheFolder = require('../native/cache-folder.js');
  const { literal } = require('./shell-words.js');
  const { O_CREAT, O_WRONLY } = require('node:fs').constants;
  // Copies of one executable share the cache folder, and each needs its own launcher.
  const folder = path.join(cacheFolder.prepare(), `bin-${host.internalBinding('zlib').crc32(process.execPath, 0)}`);
  const isWindows = process.platform === 'win32';
  const command = `${literal(process.execPath, '', isWindows)} ${require('./self.js').marker({})}`;
  const launcher = isWindows ? `@${command.replaceAll('%', '%%')} %*\r\n` : `#!/bin/sh\nexec ${command} "$@"\n`;
  disk.mkdir(folder, 0o700, true);
  cacheFolder.publish(path.join(folder, isWindows ? 'node.cmd' : 'node'), (draft) =>
    disk.writeFileUtf8(draft, launcher, O_CREAT | O_WRONLY, 0o700),
  );
  child.setEnv('PATH', folder + path.delimiter + child.searchPath);
}

module.exports = { RUNNER, provideNode };
