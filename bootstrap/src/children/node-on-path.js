// A shell script that calls `node` can't be rewritten, so where PATH has no Node it gets one.
'use strict';

const path = require('node:path');
const disk = require('../fs/disk.js');

/**
 * @param {import('./child.js').Child} child
 * @param {string} script the start of the script that it will run
 */
module.exports = function provideNode(child, script) {
  if (!/\bnode\b/.test(script) || !child.lacksNode) return;
  const cacheFolder = require('../native/cache-folder.js');
  const { literal } = require('./shell-words.js');
  const { O_CREAT, O_WRONLY } = require('node:fs').constants;
  // Copies of one executable share the cache folder, and each needs its own launcher.
  const folder = path.join(cacheFolder.prepare(), `bin-${host.internalBinding('zlib').crc32(process.execPath, 0)}`);
  const launcher = `#!/bin/sh\nexec ${literal(process.execPath, '', false)} ${require('./self.js').marker({})} "$@"\n`;
  disk.mkdir(folder, 0o700, true);
  cacheFolder.publish(path.join(folder, 'node'), (draft) =>
    disk.writeFileUtf8(draft, launcher, O_CREAT | O_WRONLY, 0o700),
  );
  child.setEnv('PATH', folder + path.delimiter + child.searchPath);
};
