// A child that is about to start: the options that Node hands to libuv, with what is needed to read them.
'use strict';

const path = require('node:path');
const attempt = require('../attempt.js');
const mount = require('../mount.js');
const { internal } = require('../internals.js');
const { MARKER, executable } = require('./request.js');

const binding = host.internalBinding('fs');
const isWindows = process.platform === 'win32';
const HEAD_SIZE = 64 * 1024;
const NPX_FLAG = /^(-y|--yes|--no|--no-install|--)$/;

/** @param {string} file */
const mayRead = (file) => process.permission?.has('fs.read', file) !== false || mount.concerns(file);

class Child {
  file;
  /** With the program's name first. */
  args;
  /** @type {string | undefined} */
  cwd;
  /** @type {string[]} */
  envPairs;

  /** @param {{ file: string, args?: unknown[], cwd?: string | Buffer, envPairs?: string[] }} options */
  constructor(options) {
    const { file, args = [file], cwd, envPairs } = Object.assign(Object.create(null), options);
    this.file = file;
    this.args = Array.from(args, (arg) => `${arg}`);
    this.cwd = cwd ? `${cwd}` : undefined;
    if (mount.cwd !== undefined) this.cwd = path.resolve(this.cwd ?? '.');
    this.envPairs = envPairs?.slice() ?? Object.entries(process.env).map((pair) => pair.join('='));
  }

  /** @param {string} name */
  indexOf(name) {
    const prefix = `${name}=`;
    return this.envPairs.findIndex((pair) =>
      isWindows ? pair.slice(0, prefix.length).toUpperCase() === prefix.toUpperCase() : pair.startsWith(prefix),
    );
  }

  /**
   * @param {string} name
   * @returns {string | undefined}
   */
  getEnv(name) {
    return this.envPairs[this.indexOf(name)]?.slice(name.length + 1);
  }

  /**
   * @param {string} name
   * @param {string | undefined} value
   */
  setEnv(name, value) {
    const at = this.indexOf(name);
    if (at >= 0) this.envPairs.splice(at, 1);
    if (value !== undefined) this.envPairs.push(`${name}=${value}`);
  }

  /** @param {string} file */
  resolve(file) {
    // Once the working folder has been deleted, a relative path stays one.
    return attempt(() => path.resolve(this.cwd ?? '.', file)) ?? path.join(this.cwd ?? '.', file);
  }

  /** @returns {string | undefined} its working folder, if the kernel doesn't know that by this path */
  get virtualFolder() {
    const folder = this.resolve('.');
    if (this.cwd === undefined || !path.isAbsolute(folder)) return undefined;
    const isOurs =
      mount.locate(folder) !== undefined &&
      (mount.isInApp(folder) || mount.home?.canonical(folder, true) !== undefined);
    return mount.isBase(folder) || (isOurs && binding.internalModuleStat(folder) === 1) ? folder : undefined;
  }

  get searchPath() {
    return this.getEnv('PATH') ?? (isWindows ? (process.env.PATH ?? '') : '/usr/bin:/bin');
  }

  /**
   * @param {string} command
   * @returns {string | undefined} the file that it names, packed or not
   */
  which(command) {
    const folders = path.basename(command) === command ? this.searchPath.split(path.delimiter) : [''];
    const suffixes = isWindows ? ['.exe', '.com', '.cmd', '.bat', ''] : [''];
    return folders
      .flatMap((folder) => suffixes.map((suffix) => path.join(folder, command + suffix)))
      .map((file) => (path.isAbsolute(file) ? file : this.resolve(file)))
      .find((file) => mayRead(file) && binding.internalModuleStat(file) === 0);
  }

  /**
   * A command of the app's own needs no npx, which a machine without Node lacks.
   * @param {string[]} words a program and its arguments, perhaps after variables
   * @returns {number[]} which of them only ask npx to run one
   */
  npxWords(words) {
    const first = words.findIndex((word) => !/^\w+=/.test(word));
    const command = words[first] === 'npx' ? words.findIndex((word, i) => i > first && !NPX_FLAG.test(word)) : -1;
    const hasIt = (/** @type {string} */ folder) =>
      isCommandFolder(folder) && mount.entryAt(path.join(folder, words[command])) !== undefined;
    if (command < 0 || !this.searchPath.split(path.delimiter).some(hasIt)) return [];
    return words.map((_, i) => i).slice(first, command);
  }

  /** Whose `node` is on its PATH. Package managers put one there that only leads back to `process.execPath`. */
  get node() {
    const node = this.which('node');
    if (node === undefined) return 'none';
    const head = headOfScript(node);
    return leadsToSelf(node) || head.includes(executable) || head.includes(MARKER) ? 'self' : 'theirs';
  }
}

/**
 * @param {string} script
 * @returns {string | undefined} the file that Node would run for it
 */
const findScript = (script) =>
  attempt(() => internal('modules/cjs/loader').Module._findPath(path.resolve(script), null, true) || undefined);

/**
 * A missing packed file can't be meant for the app either, and Node says that it is missing.
 * @param {string} written
 * @param {string} [resolved]
 */
const isScript = (written, resolved = written) =>
  findScript(resolved) !== undefined || (mount.isInApp(written) && mount.entryAt(written) === undefined);

/** @param {string | undefined} program */
const leadsToSelf = (program) => program !== undefined && binding.realpath(program, 'utf8') === executable;

/** @param {string} folder */
const isCommandFolder = (folder) => /[\\/]node_modules[\\/]\.bin[\\/]?$/.test(folder) && mount.isInApp(folder);

/**
 * @param {string} file
 * @returns {string} how it starts, or nothing if it is no script that the user may run
 */
function headOfScript(file) {
  // A command that shipped runs as it shipped, like the script that it leads to.
  const command = isCommandFolder(path.dirname(file)) ? mount.entryAt(file) : undefined;
  if (command?.isFolder === false) return command.open()(0, Math.min(command.size, HEAD_SIZE)).toString();
  try {
    binding.access(file, host.internalBinding('constants').fs.X_OK);
    if ((binding.stat(file, false, undefined, true)[1] & 0o170000) !== 0o100000) return '';
    const head = Buffer.allocUnsafe(HEAD_SIZE);
    const fd = binding.open(file, 0, 0);
    const size = binding.read(fd, head, 0, HEAD_SIZE, 0);
    binding.close(fd);
    return head.subarray(0, size).includes(0) ? '' : head.toString('utf8', 0, size);
  } catch {
    return '';
  }
}

/**
 * @param {string} head
 * @returns {string[] | undefined} the flags of a `#!` line that asks for Node
 */
function nodeShebangFlags(head) {
  const line = /^#!\s*(?:\S*\/env\s+(?:-S\s*)?|\S*\/)node(?:js)?(?:[ \t]+(.*?))?\r?(?:\n|$)/.exec(head);
  return line ? (line[1]?.split(/\s+/).filter(Boolean) ?? []) : undefined;
}

module.exports = { Child, findScript, isScript, leadsToSelf, isCommandFolder, headOfScript, nodeShebangFlags };
