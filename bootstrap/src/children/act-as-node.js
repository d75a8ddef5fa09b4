// This process was started in Node's stead. It runs the same main script of Node's as Node would.
'use strict';

const path = require('node:path');
const mount = require('../mount.js');
const { pack } = require('../payload.js');
const { internal, wrap } = require('../internals.js');
const { parse, meansNode, readEnvFiles, setNodeOptions } = require('./node-arguments.js');
const runMain = require('../loader/run-main.js');

/** @typedef {import('./node-arguments.js').Option} Option */

const USAGE_ERROR = 9;

/**
 * @param {string[]} args
 * @param {() => void} runApp
 */
module.exports = function actAsNode(args, runApp) {
  const heritage = (host.heritage ??= {});
  if (heritage.undecided && (process.env.PKG_EXECPATH === '' || !meansNode(args, process.cwd()))) {
    process.argv.splice(2, Infinity, ...args);
    return runApp();
  }
  const { options, operands, preloads } = parse(args);
  const variables = variablesOf(options);
  if (heritage.nodeOptions === undefined) {
    // A shell stood between the parent and this process, so nobody has moved the flags yet.
    if (options.some(({ via }) => via === 'env')) return restart(args);
    heritage.preloads = preloads;
  } else {
    setNodeOptions(heritage.nodeOptions);
  }
  heritage.preloads = heritage.preloads?.map(packedPath);
  for (const [name, value] of Object.entries(variables)) process.env[name] ??= value;
  process.execArgv = options.flatMap(({ words }) => words);
  process.argv.splice(1, Infinity, ...operands);
  for (const option of options) obey(option);
  return start(new Map(options.map(({ name, value }) => [name, value])), options);
};

/**
 * A shell may have been given the path of an extracted copy, and a parent whose executable has since
 * been replaced names the folder of its own version.
 * @param {string} file
 */
function packedPath(file) {
  for (const version of [pack.version, path.basename(host.heritage?.cache ?? pack.version)]) {
    const at = file.indexOf(`${version}${path.sep}${mount.top.name}${path.sep}`);
    if (at >= 0) return mount.base + file.slice(at + version.length);
  }
  return file;
}

/** @param {string[]} args */
function restart(args) {
  const child = new (require('./child.js').Child)({ file: process.execPath });
  require('./self.js').startAsNode(child, args);
  const channel = /** @type {any} */ (process).channel?.fd;
  // Only the standard streams outlive an execve.
  if (process.platform !== 'win32' && channel === undefined)
    return host.internalBinding('process_methods').execve(child.file, child.args, child.envPairs);
  if (channel !== undefined) child.setEnv('NODE_CHANNEL_FD', '3');
  const stdio = [0, 1, 2, ...(channel === undefined ? [] : [channel])].map((fd) => ({ type: 'inherit', fd }));
  return process.exit(host.internalBinding('spawn_sync').spawn({ ...child, stdio }).status ?? 1);
}

/** @param {string} problem */
function refuse(problem) {
  process.stderr.write(`${process.execPath}: ${problem}\n`);
  return process.exit(USAGE_ERROR);
}

/** @param {Option} option */
function obey({ name, value, words, via }) {
  if (via === 'v8') host.internalBinding('v8').setFlagsFromString(words[0]);
  else if (name === '--run' || name === '--v8-options') refuse(`${name} is not available in a packaged app`);
  else if (value === true && (name === '--eval' || name === '--require')) refuse(`${words[0]} requires an argument`);
}

/** @param {Option[]} options */
function variablesOf(options) {
  try {
    return readEnvFiles(options, process.cwd());
  } catch (/** @type {any} */ error) {
    return refuse(`${error.path}: not found`);
  }
}

/**
 * @param {Map<string, string | boolean>} values
 * @param {Option[]} options
 */
function start(values, options) {
  if (values.get('--version')) return process.stdout.write(`${process.version}\n`);
  const script = process.argv[1] === '-' ? undefined : process.argv[1];
  const main = mainScript(values, script);
  if (main === undefined)
    return runMain.run((process.argv[1] = packedPath(path.resolve(/** @type {string} */ (script)))));

  const late = new Map(
    options.filter(({ via, name }) => via === 'script' && name !== '--require').map(({ name, value }) => [name, value]),
  );
  if (late.has('--eval'))
    Object.defineProperty(process, '_eval', { value: late.get('--eval'), enumerable: true, configurable: true });
  wrap(internal('options'), 'getOptionValue', (get) => (name) => {
    const value = late.get(name);
    if (name === '[has_eval_string]') return late.has('--eval');
    return value === undefined ? get(name) : typeof get(name) === 'number' ? Number(value) : value;
  });
  const preExecution = internal('process/pre_execution');
  preExecution.prepareMainThreadExecution = preExecution.prepareTestRunnerMainExecution = (
    /** @type {boolean} */ expandsScript,
  ) => {
    if (expandsScript && script && main === 'check_syntax') process.argv[1] = path.resolve(script);
    runMain.prepare();
  };
  const { primordials } = internal('test/binding');
  const builtin = (/** @type {string} */ id) => host.builtins.get(id).compileForInternalLoader();
  return host.internalBinding('builtins').compileFunction(`internal/main/${main}`)(
    process,
    builtin,
    host.internalBinding,
    primordials,
  );
}

/**
 * @param {Map<string, string | boolean>} values
 * @param {string | undefined} script
 */
function mainScript(values, script) {
  if (values.get('--help')) return 'print_help';
  if (values.has('--eval') && !values.get('--interactive')) return 'eval_string';
  if (values.get('--check')) return 'check_syntax';
  if (values.get('--test')) return 'test_runner';
  if (values.get('--watch') || values.has('--watch-path')) return 'watch_mode';
  if (script !== undefined) return undefined;
  return values.get('--interactive') || require('node:tty').isatty(0) ? 'repl' : 'eval_stdin';
}
