// This process was started in Node's stead. It runs the same main script of Node's as Node would.
'use strict';

const { internal, wrap } = require('../internals.js');
const { parse, meansNode } = require('./node-arguments.js');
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
  if (heritage.nodeOptions === undefined) {
    // A shell stood between the parent and this process, so nobody has moved the flags yet.
    if (options.some(({ via }) => via === 'env')) return restart(args);
    heritage.preloads = preloads;
  } else if (heritage.nodeOptions === null) {
    delete process.env.NODE_OPTIONS;
  } else {
    process.env.NODE_OPTIONS = heritage.nodeOptions;
  }
  process.execArgv = options.flatMap(({ words }) => words);
  process.argv.splice(1, Infinity, ...operands);
  for (const option of options) obey(option);
  return start(new Map(options.map(({ name, value }) => [name, value])), options);
};

/** @param {string[]} args */
function restart(args) {
  const child = new (require('./child.js').Child)({ file: process.execPath });
  require('./self.js').startAsNode(child, args);
  if (process.platform !== 'win32')
    return host.internalBinding('process_methods').execve(child.file, child.args, child.envPairs);
  const stdio = [0, 1, 2].map((fd) => ({ type: 'inherit', fd }));
  return process.exit(host.internalBinding('spawn_sync').spawn({ ...child, stdio }).status ?? 1);
}

/** @param {Option} option */
function obey({ name, value, words, via }) {
  if (via === 'v8') {
    host.internalBinding('v8').setFlagsFromString(words[0]);
  } else if (name === '--env-file' || (name === '--env-file-if-exists' && require('node:fs').existsSync(`${value}`))) {
    process.loadEnvFile(`${value}`);
  } else if (name === '--run' || name === '--v8-options') {
    process.stderr.write(`${process.execPath}: ${name} is not available in a packaged app\n`);
    process.exit(USAGE_ERROR);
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
    return runMain.run((process.argv[1] = require('node:path').resolve(/** @type {string} */ (script))));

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
    if (expandsScript && script && main === 'check_syntax') process.argv[1] = require('node:path').resolve(script);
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
