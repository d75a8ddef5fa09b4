// Starts this executable as Node.
'use strict';

const attempt = require('../attempt.js');
const stateToPassOn = require('./parent-state.js');
const { MARKER, encode, executable, isExecPath } = require('./request.js');
const { Child, headOfScript, nodeShebangFlags } = require('./child.js');
const { mentionsApp, translate } = require('./translate.js');
const { parse, parseNodeOptions, moveToNodeOptions, readEnvFiles } = require('./node-arguments.js');

/** Node opens these files as it starts, before the snapshot is there. */
const EARLY_FILES = ['NODE_EXTRA_CA_CERTS', 'OPENSSL_CONF', 'SSL_CERT_FILE', 'SSL_CERT_DIR', 'NODE_ICU_DATA'];

/** @param {ParentState} more */
const marker = (more) => MARKER + encode({ ...stateToPassOn(), ...more });

/**
 * @param {Child} child
 * @param {string[]} args Node's
 */
function startAsNode(child, args) {
  const nodeOptions = child.getEnv('NODE_OPTIONS');
  const { options, script } = parse(args);
  // If a file of variables is missing, the child says so.
  const text = nodeOptions ?? attempt(() => readEnvFiles(options, (file) => child.resolve(file)).NODE_OPTIONS);
  const inherited = parseNodeOptions(text);
  // The permission model lets Node read its script, which it doesn't know here.
  if (script && inherited.concat(options).some(({ name, value }) => name === '--permission' && value))
    options.push(...parse([`--allow-fs-read=${child.resolve(script)}`]).options);
  child.setEnv('NODE_OPTIONS', moveToNodeOptions(inherited, options) ?? text);
  for (const name of EARLY_FILES) {
    const file = child.getEnv(name);
    if (file !== undefined) child.setEnv(name, translate(file));
  }
  const cwd = child.virtualFolder;
  if (cwd !== undefined) child.cwd = undefined;
  child.file = runningVersion();
  child.args = [child.args[0] ?? executable, marker({ cwd, nodeOptions: nodeOptions ?? null }), ...args];
}

/**
 * Puts Node in this process's place or, where that can't be done, waits for it.
 * @param {string[]} args
 */
function restartAsNode(args) {
  const child = new Child({ file: process.argv0 });
  startAsNode(child, args);
  const channel = /** @type {any} */ (process).channel?.fd;
  // Only the standard streams outlive an execve.
  if (process.platform !== 'win32' && channel === undefined)
    return host.internalBinding('process_methods').execve(child.file, child.args, child.envPairs);
  if (channel !== undefined) child.setEnv('NODE_CHANNEL_FD', '3');
  const stdio = [0, 1, 2, ...(channel === undefined ? [] : [channel])].map((fd) => ({ type: 'inherit', fd }));
  return process.exit(host.internalBinding('spawn_sync').spawn({ ...child, stdio }).status ?? 1);
}

/**
 * The file whose scripts these are. An upgrade may have taken the executable's place, and a cleaner the copy that a
 * compact one has unpacked. Only Linux can start a file that is gone.
 */
function runningVersion() {
  const disk = require('../disk/bindings.js');
  const link = '/proc/self/exe';
  const target = process.platform === 'linux' && attempt(() => disk.readlink(link, 'utf8'));
  if (target) return target === executable ? executable : link;
  // The permission model may forbid the look.
  return attempt(() => disk.existsSync(host.program)) === false ? executable : host.program;
}

/** @param {string} command */
const isSelf = (command) =>
  isExecPath(command) ||
  (host.manifest.pkg !== undefined && command === require('../pkg/contract.js').pkg.defaultEntrypoint);

/**
 * The machine's own Node can't see packed files.
 * @param {Child} child
 * @param {string[]} texts
 */
const isGivenPackedPath = (child, texts) =>
  [...texts, child.cwd ?? '', child.getEnv('NODE_OPTIONS') ?? ''].some(mentionsApp);

/**
 * @param {Child} child
 * @returns {string[] | undefined} Node's arguments, if the child is `node` or a script for it, and this executable is to be that
 */
function standIn(child) {
  const isNode = /^node(\.exe)?$/.test(child.file);
  const program = isNode ? '' : (child.which(child.file) ?? '');
  // Windows reads no `#!` line.
  const head = isNode || process.platform === 'win32' ? '' : headOfScript(program);
  const flags = isNode ? [] : nodeShebangFlags(head)?.concat(program);
  const args = flags?.concat(child.args.slice(1));
  const isNeeded =
    args && ((isNode && host.manifest.pkg !== undefined) || isGivenPackedPath(child, args) || child.node !== 'theirs');
  return isNeeded ? args : undefined;
}

module.exports = { marker, startAsNode, restartAsNode, isSelf, isGivenPackedPath, standIn };
