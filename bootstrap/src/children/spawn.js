// Every child process passes through here on its way to libuv.
'use strict';

const path = require('node:path');
const mount = require('../mount.js');
const { Child, leadsToSelf } = require('./child.js');
const { marker, startAsNode, isSelf, standIn, wrappedNodeIndex } = require('./self.js');
const { provideNode } = require('./node-on-path.js');
const { meansNode } = require('./node-arguments.js');
const { translate } = require('./translate.js');
const { commandLineIndex, adaptCommandLine } = require('./shell.js');

/**
 * @param {Child} child
 * @returns {string[] | undefined} Node's arguments, if the child is to be this executable acting as Node
 */
function nodeArguments(child) {
  const args = child.args.slice(1);
  if (isSelf(child.file)) {
    child.file = process.execPath;
    return child.getEnv('PKG_EXECPATH') !== '' && meansNode(args, child.resolve('.')) ? args : undefined;
  }
  return standIn(child.file, args, child)?.concat(args);
}

/**
 * @param {Child} child
 * @param {string} program
 */
function useExtractedProgram(child, program) {
  const packed = mount.entryAt(program);
  if (packed === undefined) return;
  const { extractForNativeCode, requireExecutableFolder } = require('../native/extract.js');
  const copy = extractForNativeCode(packed);
  requireExecutableFolder(copy);
  // A program may go by the name that it is called by, which a link changes.
  child.file = mount.locate(program, false) === packed ? copy : translate(program);
}

/** @param {Child} child a program that can't see the backpack */
function translateCommand(child) {
  const words = [child.file, ...child.args.slice(1)];
  const line = commandLineIndex(words);
  const self = line < 0 ? wrappedNodeIndex(words) : -1;
  if (line < 0) provideNode(words, child);
  else adaptCommandLine(child, line);
  child.args = child.args.map((arg, i) => (i === line || (self > 0 && i >= self) ? arg : translate(arg)));
  if (self > 0) child.args.splice(self, 1, process.execPath, marker({}));
  child.envPairs = child.envPairs.map((pair) => translate(pair));
}

/** @param {Child} child another program, or the app started anew */
function adaptForeign(child) {
  const program = child.which(child.file);
  if (!leadsToSelf(program)) translateCommand(child);
  if (program !== undefined) useExtractedProgram(child, program);
  const folder = child.packedFolder;
  if (folder !== undefined) {
    const { extractForNativeCode } = require('../native/extract.js');
    child.cwd =
      folder === mount.top.parent ? path.dirname(extractForNativeCode(mount.top)) : extractForNativeCode(folder);
  } else if (child.cwd !== undefined) {
    const redirected = mount.locate(child.cwd);
    if (typeof redirected === 'string') child.cwd = redirected;
  }
}

/** @param {any} options */
function adapt(options) {
  if (typeof options?.file !== 'string') return options;
  const child = new Child(options);
  const args = nodeArguments(child);
  if (args === undefined) adaptForeign(child);
  else startAsNode(child, args);
  return { __proto__: null, ...options, ...child };
}

/**
 * Runs a spawn with real descriptors in place of those of packed files.
 * @template T
 * @param {any} options
 * @param {(options: any) => T} start
 */
function withRealStdio(options, start) {
  if (!Array.isArray(options?.stdio)) return start(options);
  /** @type {any[]} */
  const copies = [];
  const stdio = options.stdio.map((/** @type {any} */ stream) => {
    const fd = typeof stream === 'number' ? stream : stream?.fd;
    const copy = fd > 2 ? require('../fs/real-descriptors.js').realHandle(fd) : undefined;
    if (copy === undefined) return stream;
    copies.push(copy);
    return typeof stream?.type === 'string' ? { ...stream, fd: copy.fd } : copy.fd;
  });
  try {
    return start(Object.assign(options, { stdio }));
  } finally {
    for (const copy of copies) copy.close();
  }
}

/**
 * @param {Function} original
 * @param {any} childProcess
 * @param {any} options
 */
function spawn(original, childProcess, options) {
  const result = withRealStdio(adapt(options), (actual) => original.call(childProcess, actual));
  Object.assign(childProcess, { spawnfile: options.file, spawnargs: options.args ?? [] });
  return result;
}

/**
 * @param {(options: any) => unknown} original
 * @param {any} options
 */
const spawnSync = (original, options) => withRealStdio(adapt(options), original);

/**
 * @param {Function} original
 * @param {any[]} args
 */
function execve(original, [file, args = [], env = process.env]) {
  const child = adapt({ file, args, envPairs: Object.entries(env).map(([name, value]) => `${name}=${value}`) });
  if (child.cwd !== undefined) require('../fs/disk.js').chdir(child.cwd);
  return original(
    child.file,
    child.args,
    Object.fromEntries(child.envPairs.map((/** @type {string} */ pair) => pair.split(/=(.*)/s))),
  );
}

module.exports = { spawn, spawnSync, execve };
