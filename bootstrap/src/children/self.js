// Starts this executable as Node. The request travels as the first argument, since a variable in
// the environment would leak to every descendant.
'use strict';

const path = require('node:path');
const mount = require('../mount.js');
const { headOfScript, nodeShebangFlags } = require('./child.js');
const { mentionsApp, translate } = require('./translate.js');
const { parse, surelyMeansNode, readEnvFiles, splitNodeOptions, joinNodeOptions } = require('./node-arguments.js');

/** @typedef {import('./child.js').Child} Child */

/** Node opens these files as it starts, before the snapshot is there. */
const EARLY_FILES = ['NODE_EXTRA_CA_CERTS', 'OPENSSL_CONF', 'SSL_CERT_FILE', 'SSL_CERT_DIR', 'NODE_ICU_DATA'];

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
  const own = parse(args);
  const inherited = parse(splitNodeOptions(nodeOptions ?? optionsInEnvFiles(own.options, child) ?? ''));
  const flags = [
    ...inherited.options.filter(({ name }) => name !== '--require'),
    ...own.options.filter(({ via }) => via === 'env'),
  ];
  child.setEnv('NODE_OPTIONS', joinNodeOptions(flags.flatMap(({ words }) => words)) || undefined);
  for (const name of EARLY_FILES) {
    const file = child.getEnv(name);
    if (file !== undefined) child.setEnv(name, translate(file));
  }
  const packedCwd = child.packedFolder && child.resolve('.');
  if (packedCwd !== undefined) child.cwd = undefined;
  const heritage = {
    cwd: packedCwd,
    nodeOptions: nodeOptions ?? null,
    preloads: [...inherited.preloads, ...own.preloads],
  };
  child.file = process.execPath;
  child.args = [child.args[0], marker(heritage), ...args];
}

/**
 * @param {import('./node-arguments.js').Option[]} options
 * @param {Child} child
 */
function optionsInEnvFiles(options, child) {
  try {
    return readEnvFiles(options, child.cwd ?? '.').NODE_OPTIONS;
  } catch {
    // The child reports a missing file.
    return undefined;
  }
}

/** @param {string} command */
const isSelf = (command) =>
  command === process.execPath ||
  (process.platform === 'win32' &&
    [command, `${command}.exe`].some((file) => path.relative(file, process.execPath) === '')) ||
  (host.manifest.pkg !== undefined && command === require('../pkg/contract.js').pkg.defaultEntrypoint);

/**
 * @param {string} command
 * @param {string[]} args
 * @param {Child} child
 * @returns {string[] | undefined} what goes before the arguments, if the command calls for Node and this executable is to be it
 */
function standIn(command, args, child) {
  // The machine's own Node can't see packed files.
  const isNeeded = (/** @type {string} */ program) =>
    [program, ...args, child.cwd ?? '', child.getEnv('NODE_OPTIONS') ?? ''].some(mentionsApp) || child.lacksNode;
  if (/^node(\.exe)?$/.test(command)) return host.manifest.pkg !== undefined || isNeeded('') ? [] : undefined;
  const program = child.which(command) ?? '';
  const flags = nodeShebangFlags(headOfScript(program));
  return flags !== undefined && isNeeded(program) ? [...flags, program] : undefined;
}

/**
 * As in `nice node script.js`, a program may be handed the command that it is to run.
 * @param {string[]} words a program and its arguments
 * @returns {number} where this executable stands for Node among them, or -1
 */
function wrappedNodeIndex(words) {
  if (/(^|\/)(echo|printf)$/.test(words[0])) return -1;
  return words.findIndex((word, i) => i > 0 && isSelf(word) && surelyMeansNode(words.slice(i + 1)));
}

module.exports = { marker, startAsNode, isSelf, standIn, wrappedNodeIndex };
