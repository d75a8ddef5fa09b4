// Puts the backpack under Node's fs bindings. Every public form of every call ends in one of these,
// so Node still validates, decodes and streams, and apps that patch `fs` patch above it.
'use strict';

const { originals, internal, whenLoaded } = require('../internals.js');
const mount = require('../mount.js');
const { toLoad, isLoading, sourceOf } = require('../source.js');

const binding = host.internalBinding('fs');
const { apply } = Reflect;
const logsCalls = host.manifest.debug && process.env.DEBUG_PKG === '2';

const ONE_PATH = [
  'access',
  'chmod',
  'chown',
  'existsSync',
  'getFormatOfExtensionlessFile',
  'internalModuleStat',
  'lchown',
  'lstat',
  'lutimes',
  'mkdir',
  'mkdtemp',
  'mkstemp',
  'open',
  'openFileHandle',
  'readFileUtf8',
  'readdir',
  'readdirRecursive',
  'readlink',
  'realpath',
  'rmSync',
  'rmdir',
  'stat',
  'statfs',
  'unlink',
  'utimes',
  'writeFileUtf8',
];
const TWO_PATHS = ['copyFile', 'cpSyncCheckPaths', 'cpSyncOverrideFile', 'link', 'rename', 'symlink'];

/** @param {unknown} file a string, bytes or a descriptor */
function concerns(file) {
  return typeof file === 'string'
    ? mount.concerns(file)
    : ArrayBuffer.isView(file) && mount.concerns(require('./path-text.js')(file));
}

/**
 * To find a module's real path, Node looks at each folder above it.
 * @param {string} name
 * @param {unknown} file
 */
const isOnTheWay = (name, file) => name === 'lstat' && mount.realBase?.startsWith(`${file}`);

/**
 * The loader's read of a module, which is all that some apps need of the backpack.
 * @param {string} name
 * @param {unknown[]} args
 */
function readSource(name, { 0: file, 1: flags }) {
  const entry = name === 'readFileUtf8' && flags === 0 && typeof file === 'string' && isLoading(file) && toLoad(file);
  return entry ? sourceOf(entry) : undefined;
}

/**
 * @param {any} owner
 * @param {string[]} names
 * @param {boolean} takesTwoPaths
 */
function intercept(owner, names, takesTwoPaths) {
  names.forEach((name) => {
    const original = owner[name];
    if (original === undefined) return;
    originals[name] = original;
    owner[name] = function call(/** @type {unknown[]} */ ...args) {
      const isDisks = !concerns(args[0]) && !(takesTwoPaths ? concerns(args[1]) : isOnTheWay(name, args[0]));
      // The comments keep Node from quoting these lines above an uncaught error.
      if (isDisks) return apply(original, owner, args); // node-do-not-add-exception-line
      try {
        if (logsCalls) require('node:fs').writeSync(1, `fs.${name} ${args[0]}\n`);
        return (
          readSource(name, args) ?? require('./dispatch.js')(name, (actual) => apply(original, owner, actual), args)
        );
      } catch (error) {
        // The bootstrap's frames would fill the trace, and push the app's out of it.
        Error.captureStackTrace(/** @type {Error} */ (error), call);
        throw error; // node-do-not-add-exception-line
      }
    };
  });
}

intercept(binding, ONE_PATH, false);
intercept(binding, TWO_PATHS, true);
whenLoaded('internal/fs/dir', () => intercept(host.internalBinding('fs_dir'), ['opendir', 'opendirSync'], false));
if (binding.ReadFileJob !== undefined) {
  const fs = /** @type {any} */ (require('node:fs'));
  for (const [name, job] of Object.entries({ readFile: 'ReadFileJob', writeFile: 'WriteFileJob' })) {
    binding[job] = new Proxy(binding[job], {
      construct: (Job, args) => (concerns(args[0]) ? require('./jobs.js').standIns[job](...args) : new Job(...args)),
    });
    fs[name] = new Proxy(fs[name], {
      apply(original, self, args) {
        const isOurs = concerns(args[0]) || internal('url').isURL(args[0]);
        return apply(isOurs ? require('./jobs.js').freshFs()[name] : original, self, args);
      },
    });
  }
}
