// Any program may go on to call `node`, or a command of the app's packages. Small scripts on its PATH lead back here.
'use strict';

const path = require('node:path');
const attempt = require('../attempt.js');
const mount = require('../mount.js');
const disk = require('../disk/bindings.js');
const { namesIn } = require('../disk/files.js');
const cacheFolder = require('../native/cache-folder.js');
const { executable } = require('./request.js');
const { headOfScript, nodeShebangFlags } = require('./child.js');
const { marker } = require('./self.js');
const { literal } = require('./shell-words.js');

const isWindows = process.platform === 'win32';
const hash = (/** @type {string} */ text) => host.internalBinding('zlib').crc32(text, 0);
/** cmd.exe reads a batch file in the console's code page, so a path beyond ASCII reaches it by this variable. */
const variable = isWindows && /[^ -~]/.test(executable) ? `JPKG_NODE_${hash(executable)}` : undefined;

/** Starts a program that is no script for Node, which then gets its real files. */
const RUN_PROGRAM =
  'process.exit(child_process.spawnSync(process.argv[1],process.argv.slice(2),{stdio:[0,1,2]}).status??1)';

/** @typedef {import('./child.js').Child} Child */

/** @param {string[]} args Node's, before the caller's */
function launcher(args) {
  const words = [marker({}), ...args.map((arg) => literal(arg, '', isWindows))].join(' ');
  if (!isWindows) return `#!/bin/sh\nexec ${literal(executable, '', false)} ${words} "$@"\n`;
  return `@"${variable ? `%${variable}%` : executable.replaceAll('%', '%%')}" ${words} %*\r\n`;
}

/**
 * @param {Child} child
 * @param {string} key tells this set of launchers from others
 * @param {string[]} names
 * @param {(name: string) => string[]} argumentsFor
 * @returns {string | undefined} nothing where no cache can be written
 */
function launcherFolder(child, key, names, argumentsFor) {
  if (variable) child.setEnv(variable, executable);
  const { O_CREAT, O_WRONLY } = host.internalBinding('constants').fs;
  return attempt(() => {
    // Copies of one executable share the cache folder, and each needs its own launchers.
    const folder = path.join(cacheFolder.prepare(), `bin-${hash(launcher([key]))}`);
    const present = namesIn(folder);
    for (const name of names) {
      const fileName = isWindows ? `${name}.cmd` : name;
      if (present.includes(fileName)) continue;
      disk.mkdir(folder, 0o700, true);
      cacheFolder.publish(path.join(folder, fileName), (draft) =>
        disk.writeFileUtf8(draft, launcher(argumentsFor(name)), O_CREAT | O_WRONLY, 0o700),
      );
    }
    return folder;
  });
}

/**
 * @param {Child} child
 * @param {'first' | 'last'} place
 * @param {string} searchPath
 */
function addNode(child, place, searchPath) {
  const folder = launcherFolder(child, 'node', ['node'], () => []);
  // Most programs never call `node`, so they start even where no cache can be written.
  if (folder === undefined) return;
  const others = searchPath.split(path.delimiter).filter((other) => other !== folder);
  child.setEnv('PATH', (place === 'first' ? [folder, ...others] : [...others, folder]).join(path.delimiter));
}

/**
 * @param {Child} child
 * @param {import('../backpack.js').Entry} commands a packed node_modules/.bin
 * @returns {string | undefined} a folder that serves for it on the PATH, with no package on the disk
 */
function forCommands(child, commands) {
  const folder = mount.pathOf(commands, mount.root);
  const names = commands.children().map(({ name }) => name);
  return launcherFolder(child, folder, names, (name) => {
    const program = path.join(folder, name);
    return (nodeShebangFlags(headOfScript(program)) ?? ['-e', RUN_PROGRAM, '--']).concat(program);
  });
}

module.exports = { addNode, forCommands };
