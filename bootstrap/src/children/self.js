// Starts this executable as Node. The request travels as the first argument, since a variable in
// the environment would leak to every descendant.
'use strict';

const mount = require('../mount.js');
const { parse, splitNodeOptions, joinNodeOptions } = require('./node-arguments.js');

/** @typedef {import('./child.js').Child} Child */

/** @param {Heritage} heritage */
function marker(heritage) {
  const json = JSON.stringify({ cache: mount.relocated ? mount.base : undefined, ...heritage });
  return `--jpkg-as-node=${Buffer.from(json).toString('base64url')}`;
}

/**
 * A single executable takes Node's flags from NODE_OPTIONS alone, so they go there, and the child puts the variable back.
 * @param {Child} child
 * @param {string[]} args Node's
 */
function startAsNode(child, args) {
  const nodeOptions = child.getEnv('NODE_OPTIONS');
  const inherited = parse(splitNodeOptions(nodeOptions ?? ''));
  const own = parse(args);
  const flags = [
    ...inherited.options.filter(({ name }) => name !== '--require'),
    ...own.options.filter(({ via }) => via === 'env'),
  ];
  child.setEnv('NODE_OPTIONS', joinNodeOptions(flags.flatMap(({ words }) => words)) || undefined);
  const packedCwd = child.cwd !== undefined && mount.entryAt(child.cwd)?.isFolder ? child.resolve('.') : undefined;
  if (packedCwd !== undefined) child.cwd = undefined;
  const heritage = {
    cwd: packedCwd,
    nodeOptions: nodeOptions ?? null,
    preloads: [...inherited.preloads, ...own.preloads],
  };
  child.file = process.execPath;
  child.args = [child.args[0], marker(heritage), ...args];
}

/** @param {string} command */
const isSelf = (command) =>
  command === process.execPath ||
  (process.platform === 'win32' && command.toLowerCase() === process.execPath.toLowerCase());

/**
 * Whether a command that is called `node` is to be this executable. The machine's own Node can't see packed files.
 * @param {string} command
 * @param {string[]} args
 * @param {Child} child
 */
function standsInFor(command, args, child) {
  if (host.manifest.pkg !== undefined && (command === 'node' || command === process.argv[1])) return true;
  return /^node(\.exe)?$/.test(command) && (needsBackpack(args, child) || child.lacksNode);
}

/**
 * @param {string[]} args
 * @param {Child} child
 */
function needsBackpack(args, child) {
  const { mentionsApp } = require('./translate.js');
  return [...args, child.cwd ?? '', child.getEnv('NODE_OPTIONS') ?? ''].some(mentionsApp);
}

module.exports = { marker, startAsNode, isSelf, standsInFor, needsBackpack };
