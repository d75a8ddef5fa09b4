// Preloaded by `jpkg check` in each process and thread. It logs the files that the app uses, a line
// each and at once, so that a kill loses nothing. FileUse.java reads the log.
'use strict';

const childProcess = require('node:child_process');
const fs = require('node:fs');
const { syncBuiltinESMExports } = require('node:module');
const path = require('node:path');
const { fileURLToPath } = require('node:url');

const { O_RDWR, O_WRONLY } = fs.constants;
const { openSync, writeSync, closeSync } = fs;
const LOG = path.join(__dirname, 'uses.jsonl');
/** @type {Set<string>} */
const logged = new Set();

/**
 * @param {'READ' | 'LIST' | 'WRITE'} manner
 * @param {unknown} file a path in any of its forms; anything else is passed over
 */
function log(manner, file) {
  const given = file instanceof URL && file.protocol === 'file:' ? fileURLToPath(file) : file;
  if ((typeof given !== 'string' && !Buffer.isBuffer(given)) || given === LOG) return;
  const name = `${given}`.replace(/^\\\\\?\\(?=.:)/, '');
  const line = `${JSON.stringify({ manner, file: path.resolve(name), relative: !path.isAbsolute(name) })}\n`;
  if (logged.has(line)) return;
  logged.add(line);
  const descriptor = openSync(LOG, 'a');
  writeSync(descriptor, line);
  closeSync(descriptor);
}

/**
 * @param {any} owner
 * @param {string[]} names functions that not every release of Node has
 * @param {(...args: any[]) => void} observe
 */
function watch(owner, names, observe) {
  for (const name of names.filter((each) => owner?.[each])) {
    owner[name] = new Proxy(owner[name], {
      apply(original, self, args) {
        try {
          observe(...args);
        } catch {
          // The app must run as it would unwatched, also once the check has ended.
        }
        return Reflect.apply(original, self, args);
      },
    });
  }
}

/** @param {unknown} file */
const read = (file) => log('READ', file);
/** @param {unknown} file */
const write = (file) => log('WRITE', file);
/** @param {unknown} file @param {unknown} args */
const start = (file, args) => [file, args].flat().forEach(read);

// Node's loaders call the bindings, and not what `fs` exports.
const { binding } = /** @type {any} */ (process);
const files = binding('fs');
watch(files, ['open', 'openFileHandle', 'readFileUtf8'], (file, flags) => (flags & (O_WRONLY | O_RDWR) ? write : read)(file));
watch(files, ['writeFileUtf8', 'mkdir', 'mkdtemp'], write);
watch(files, ['rename', 'link', 'symlink'], (_, to) => write(to));
watch(files, ['readdir', 'readdirRecursive'], (folder) => log('LIST', folder));
for (const owner of [fs, fs.promises]) {
  watch(owner, ['readFile', 'openAsBlob', 'openAsBlobSync'], read);
  watch(owner, ['writeFile', 'appendFile'], write);
  watch(owner, ['opendir', 'opendirSync'], (folder) => log('LIST', folder));
  watch(owner, ['copyFile', 'copyFileSync', 'cp', 'cpSync'], (from, to) => {
    log(fs.statSync(from).isDirectory() ? 'LIST' : 'READ', from);
    write(to);
  });
}
watch(process, ['dlopen'], (_, file) => read(file));
watch(process, ['loadEnvFile'], read);
watch(childProcess.ChildProcess.prototype, ['spawn'], (options) => start(options.file, options.args));
watch(childProcess, ['spawnSync', 'execFileSync'], start);
syncBuiltinESMExports();
