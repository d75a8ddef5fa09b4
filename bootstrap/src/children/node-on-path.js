// Any program may go on to call `node`. Where that is to be this executable, a folder on its PATH holds a launcher.
'use strict';

const path = require('node:path');
const attempt = require('../attempt.js');
const disk = require('../disk/bindings.js');
const cacheFolder = require('../native/cache-folder.js');
const { executable } = require('./request.js');
const { marker } = require('./self.js');
const { literal } = require('./shell-words.js');

const isWindows = process.platform === 'win32';
const hash = (/** @type {string} */ text) => host.internalBinding('zlib').crc32(text, 0);
/** cmd.exe reads a batch file in the console's code page, so a path beyond ASCII reaches it by this variable. */
const variable = isWindows && /[^ -~]/.test(executable) ? `JPKG_NODE_${hash(executable)}` : undefined;

function launcher() {
  if (!isWindows) return `#!/bin/sh\nexec ${literal(executable, '', false)} ${marker({})} "$@"\n`;
  return `@"${variable ? `%${variable}%` : executable.replaceAll('%', '%%')}" ${marker({})} %*\r\n`;
}

function launcherFolder() {
  const { O_CREAT, O_WRONLY } = host.internalBinding('constants').fs;
  const text = launcher();
  // Copies of one executable share the cache folder, and each needs its own launcher.
  const folder = path.join(cacheFolder.prepare(), `bin-${hash(text)}`);
  const file = path.join(folder, isWindows ? 'node.cmd' : 'node');
  if (disk.existsSync(file)) return folder;
  disk.mkdir(folder, 0o700, true);
  cacheFolder.publish(file, (draft) => disk.writeFileUtf8(draft, text, O_CREAT | O_WRONLY, 0o700));
  return folder;
}

/**
 * @param {import('./child.js').Child} child
 * @param {'first' | 'last'} place
 * @param {string} searchPath
 */
module.exports = function addNode(child, place, searchPath) {
  // Most programs never call `node`, so they start even where no cache can be written.
  const folder = attempt(launcherFolder);
  if (folder === undefined) return;
  const others = searchPath.split(path.delimiter).filter((other) => other !== folder);
  child.setEnv('PATH', (place === 'first' ? [folder, ...others] : [...others, folder]).join(path.delimiter));
  if (variable) child.setEnv(variable, executable);
};
