// Puts the backpack under Node's fs bindings. Every public form of every call ends in one of these,
// so Node still validates, decodes and streams, and apps that patch `fs` patch above it.
'use strict';

const { wrap, whenLoaded } = require('../internals.js');
const mount = require('../mount.js');
const textOf = require('./path-text.js');
const dispatch = require('./dispatch.js');

const binding = host.internalBinding('fs');
const { apply } = Reflect;

const ONE_PATH = [
  'access', 'chmod', 'chown', 'existsSync', 'getFormatOfExtensionlessFile', 'internalModuleStat', 'lchown', 'lstat',
  'lutimes', 'mkdir', 'mkdtemp', 'open', 'openFileHandle', 'readFileUtf8', 'readdir', 'readdirRecursive', 'readlink',
  'realpath', 'rmSync', 'rmdir', 'stat', 'statfs', 'unlink', 'utimes', 'writeFileUtf8',
];
const TWO_PATHS = ['copyFile', 'cpSyncCheckPaths', 'cpSyncOverrideFile', 'link', 'rename', 'symlink'];

/** @param {unknown} file a string, bytes or a descriptor */
function concerns(file) {
  return typeof file === 'string' ? mount.concerns(file) : ArrayBuffer.isView(file) && mount.concerns(textOf(file));
}

/**
 * @param {any} owner
 * @param {string[]} names
 * @param {boolean} takesTwoPaths
 */
function intercept(owner, names, takesTwoPaths) {
  for (const name of names) {
    const original = owner[name];
    if (original === undefined) continue;
    owner[name] = function call(/** @type {unknown[]} */ ...args) {
      if (!concerns(args[0]) && !(takesTwoPaths && concerns(args[1]))) return apply(original, owner, args);
      try {
        return dispatch(name, (actual) => apply(original, owner, actual), args);
      } catch (error) {
        // The bootstrap's frames would fill the trace, and push the app's out of it.
        Error.captureStackTrace(/** @type {Error} */ (error), call);
        throw error;
      }
    };
  }
}

intercept(binding, ONE_PATH, false);
intercept(binding, TWO_PATHS, true);
whenLoaded('internal/fs/dir', () => intercept(host.internalBinding('fs_dir'), ['opendir', 'opendirSync'], false));
if (binding.ReadFileJob !== undefined) {
  for (const job of [binding.ReadFileJob, binding.WriteFileJob]) {
    wrap(job.prototype, 'run', (run) => function (file) {
      return concerns(file) ? require('./jobs.js').run(this, textOf(file), () => run.call(this, file)) : run.call(this, file);
    });
  }
}
