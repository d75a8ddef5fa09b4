// Preloaded by `jpkg check` in each process and thread of the app. It logs what the app does, a line
// each and at once, so that a kill loses nothing. Trace.java reads the log.
'use strict';

const childProcess = require('node:child_process');
const { subscribe } = require('node:diagnostics_channel');
const fs = require('node:fs');
const { syncBuiltinESMExports } = require('node:module');
const net = require('node:net');
const path = require('node:path');
const { fileURLToPath } = require('node:url');

const { O_RDWR, O_WRONLY } = fs.constants;
const { openSync, writeSync, closeSync } = fs;
const LOG = path.join(__dirname, 'trace.jsonl');
/** @type {{checkout: string, copy: string}} The app's real folder, and the one that stands in for it. */
const { checkout, copy } = JSON.parse(process.env.JPKG_CHECK ?? '{"checkout": "?", "copy": "?"}');
/** @type {Set<string>} */
const logged = new Set();

/**
 * @param {string} kind a constant of Trace.Kind or FileUse.Access
 * @param {string} text
 */
function log(kind, text, relative = false) {
  const line = `${JSON.stringify({ kind, text, relative })}\n`;
  if (logged.has(line)) return;
  logged.add(line);
  const descriptor = openSync(LOG, 'a');
  writeSync(descriptor, line);
  closeSync(descriptor);
}

/** @param {unknown} file a path in any of its forms, or anything else, which gives nothing */
function nameOf(file) {
  const given = file instanceof URL && file.protocol === 'file:' ? fileURLToPath(file) : file;
  return typeof given === 'string' || Buffer.isBuffer(given) ? `${given}`.replace(/^\\\\\?\\(?=.:)/, '') : undefined;
}

/** @param {string} access @returns {(file: unknown) => void} */
const logAs = (access) => (file) => {
  const name = nameOf(file);
  if (name && name !== LOG) log(access, path.resolve(name), !path.isAbsolute(name));
};
const [read, list, write, seek, mention] = ['READ', 'LIST', 'WRITE', 'SEEK', 'MENTION'].map(logAs);

/** @param {string} file @param {string} folder */
const isIn = (file, folder) => file === folder || file.startsWith(folder + path.sep);

/**
 * An absolute path in the app's code or settings must not lead out of the copy into the checkout.
 * @param {unknown} file
 */
function divert(file) {
  const name = nameOf(file);
  if (!name || !isIn(name, checkout) || isIn(name, __dirname) || name === process.execPath) return file;
  const diverted = copy + name.slice(checkout.length);
  log('DIVERTED', diverted);
  return diverted;
}

/**
 * The app must run as it would unwatched.
 * @param {() => void} action
 */
function quietly(action) {
  try {
    action();
  } catch {
    // Only a line of the log is lost.
  }
}

/**
 * @param {any} owner
 * @param {string[]} names functions that not every release of Node has
 * @param {(this: any, ...args: any[]) => void} observe
 * @param {number} paths how many of the first arguments are paths
 */
function watch(owner, names, observe, paths = 0) {
  for (const name of names.filter((each) => owner?.[each])) {
    owner[name] = new Proxy(owner[name], {
      apply(original, self, args) {
        quietly(() => {
          for (let i = 0; i < Math.min(paths, args.length); i++) args[i] = divert(args[i]);
          observe.apply(self, args);
        });
        return Reflect.apply(original, self, args); // node-do-not-add-exception-line
      },
    });
  }
}

/**
 * Logs the app's own paths in what another program may come to read.
 * @param {unknown} data
 */
function send(data) {
  const sent = data instanceof Uint8Array ? Buffer.from(data.buffer, data.byteOffset, data.length) : data;
  if ((typeof sent !== 'string' && !Buffer.isBuffer(sent)) || !sent.includes(copy)) return;
  for (const rest of `${sent}`.split(copy).slice(1)) {
    // The path may have a space in it, or end at one.
    for (const end of [/[\0\r\n"']/, /[\0\s"',;|&<>)]/]) log('SEND', copy + rest.split(end, 1)[0]);
  }
}

/** @param {unknown} file @param {unknown} args @param {unknown} cwd */
function start(file, args, cwd) {
  const words = [file, args].flat().filter((word) => typeof word === 'string');
  const inFolder = (/** @type {string} */ word) => (cwd ? path.resolve(`${nameOf(cwd)}`, word) : word);
  log('PROGRAM', `${file}`);
  words.map(inFolder).forEach(read);
  const parts = words.flatMap((line) => line.split(/[\s"'<>|;&]+/, 100));
  parts.map(inFolder).forEach(mention);
}

// Node's loaders call the bindings, and not what `fs` exports. --permission hides those.
quietly(() => {
  const files = /** @type {any} */ (process).binding('fs');
  const open = (/** @type {unknown} */ file, /** @type {number} */ flags) =>
    (flags & (O_WRONLY | O_RDWR) ? write : read)(file);
  watch(files, ['open', 'openFileHandle', 'readFileUtf8'], open, 1);
  watch(files, ['writeFileUtf8', 'mkdir', 'mkdtemp', 'unlink', 'rmdir', 'rmSync', 'chmod', 'utimes'], write, 1);
  watch(files, ['rename', 'link', 'symlink'], (_, to) => write(to), 2);
  watch(files, ['readdir', 'readdirRecursive'], list, 1);
  watch(files, ['access', 'existsSync', 'stat', 'lstat'], seek, 1);
});
for (const owner of [fs, fs.promises]) {
  /** @param {string} from @param {string} to */
  const copied = (from, to) => (seek(from), (fs.statSync(from).isDirectory() ? list : read)(from), write(to));
  watch(owner, ['readFile', 'openAsBlob', 'openAsBlobSync'], read, 1);
  watch(owner, ['writeFile', 'writeFileSync', 'appendFile'], (file, data) => (write(file), send(data)), 1);
  watch(owner, ['opendir', 'opendirSync'], list, 1);
  watch(owner, ['copyFile', 'copyFileSync', 'cp', 'cpSync'], copied, 2);
}
watch(fs.WriteStream.prototype, ['_write'], send);
watch(process, ['chdir'], seek, 1);
watch(process, ['dlopen'], (_, file) => read(file));
watch(process, ['loadEnvFile'], (file = '.env') => read(file));

watch(childProcess, ['spawnSync', 'execFileSync', 'execSync'], (file, args, options) => {
  const { cwd, input } = options ?? args ?? {};
  start(file, args, cwd);
  send(input);
});
const children = /** @type {any} */ (childProcess.ChildProcess.prototype);
children.spawn = new Proxy(children.spawn, {
  apply(original, child, [options]) {
    quietly(() => start(options.file, options.args, options.cwd));
    const result = Reflect.apply(original, child, [options]);
    if (child.pid) quietly(() => log('CHILD', `${child.pid}`));
    for (const pipe of child.stdio ?? []) watch(pipe, ['write', 'end'], send);
    return result;
  },
});

watch(net.Server.prototype, ['listen'], function () {
  this.prependOnceListener('listening', () =>
    quietly(() => {
      const { address, port } = this.address();
      const host = ['::', '0.0.0.0'].includes(address) ? '127.0.0.1' : net.isIPv6(address) ? `[${address}]` : address;
      if (port) log('ORIGIN', `${'setSecureContext' in this ? 'https' : 'http'}://${host}:${port}`);
    }),
  );
});
subscribe('http.server.request.start', (/** @type {any} */ { request }) =>
  quietly(() => request.method === 'GET' && request.url.startsWith('/') && log('GET', request.url)),
);
// Only now has an executable said where its files lie.
process.on('exit', () => quietly(() => log('ENTRY', `${process.argv[1]}`)));
syncBuiltinESMExports();
