// A child that is about to start: the options that Node hands to libuv, with what is needed to read them.
'use strict';

const path = require('node:path');
const mount = require('../mount.js');

const binding = host.internalBinding('fs');
const isWindows = process.platform === 'win32';
const HEAD_SIZE = 4096;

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
      .find((file) => binding.internalModuleStat(file) === 0);
  }

  /** Package managers put a `node` on PATH that only leads back to `process.execPath`. */
  get lacksNode() {
    const node = this.which('node');
    return (
      node === undefined ||
      binding.realpath(node, 'utf8') === process.execPath ||
      headOfScript(node).includes(process.execPath)
    );
  }
}

/**
 * @param {string} program
 * @returns {string} how it starts, if it is a script that may be run
 */
function headOfScript(program) {
  if (isWindows) return '';
  try {
    const mode = binding.stat(program, false, undefined, true)[1];
    if ((mode & 0o170000) !== 0o100000 || (mode & 0o111) === 0) return '';
    const head = Buffer.allocUnsafe(HEAD_SIZE);
    const fd = binding.open(program, 0, 0);
    const text = head.toString('utf8', 0, binding.read(fd, head, 0, HEAD_SIZE, 0));
    binding.close(fd);
    return text.startsWith('#!') ? text : '';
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

module.exports = { Child, headOfScript, nodeShebangFlags };
