// A child that is about to start: the options that Node hands to libuv, with what is needed to read them.
'use strict';

const path = require('node:path');
const mount = require('../mount.js');
const { isAboveTheApp } = require('../fs/ancestors.js');

const binding = host.internalBinding('fs');
const isWindows = process.platform === 'win32';
const HEAD_SIZE = 64 * 1024;

/** @param {string} file */
const mayRead = (file) => process.permission?.has('fs.read', file) !== false || mount.concerns(file);

class Child {
  /** @param {{ file: string, args?: string[], cwd?: string | Buffer, envPairs?: string[] }} options */
  constructor({ file, args = [file], cwd, envPairs }) {
    this.file = file;
    /** With the program's name first. */
    this.args = [...args];
    /** @type {string | undefined} */
    this.cwd = cwd ? `${cwd}` : undefined;
    if (mount.cwd !== undefined) this.cwd = path.resolve(this.cwd ?? '.');
    this.envPairs = envPairs ? [...envPairs] : Object.entries(process.env).map(([name, value]) => `${name}=${value}`);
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
    return path.resolve(this.cwd ?? '.', file);
  }

  /** @returns {import('../backpack.js').Entry | undefined} its working folder, if that is a packed one */
  get packedFolder() {
    if (this.cwd === undefined) return undefined;
    const entry = isAboveTheApp(this.cwd) ? mount.top.parent : mount.entryAt(this.cwd);
    return entry?.isFolder ? entry : undefined;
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

  /** Package managers put a `node` on PATH that only leads back to `process.execPath`. */
  get lacksNode() {
    const node = this.which('node');
    return node === undefined || leadsToSelf(node) || headOfScript(node).includes(process.execPath);
  }
}

/** @param {string | undefined} program */
const leadsToSelf = (program) => program !== undefined && binding.realpath(program, 'utf8') === process.execPath;

/**
 * @param {string} file
 * @param {number} [access] what the user must be allowed
 * @returns {string} how it starts, or nothing if it can't be read
 */
function headOf(file, access = 0) {
  try {
    binding.access(file, access);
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

/** @param {string} program */
const headOfScript = (program) => headOf(program, host.internalBinding('constants').fs.X_OK);

/**
 * @param {string} head
 * @returns {string[] | undefined} the flags of a `#!` line that asks for Node
 */
function nodeShebangFlags(head) {
  const line = /^#!\s*(?:\S*\/env\s+(?:-S\s*)?|\S*\/)node(?:js)?(?:[ \t]+(.*?))?\r?(?:\n|$)/.exec(head);
  return line && !isWindows ? (line[1]?.split(/\s+/).filter(Boolean) ?? []) : undefined;
}

module.exports = { Child, leadsToSelf, headOf, headOfScript, nodeShebangFlags };
