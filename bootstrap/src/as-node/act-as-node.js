// This process was started in Node's stead. It runs the same main script of Node's as Node would.
'use strict';

const path = require('node:path');
const { internal, wrap } = require('../internals.js');
const {
  parse,
  wordsOf,
  heldBack,
  parseNodeOptions,
  readEnvFiles,
  setNodeOptions,
} = require('../children/node-arguments.js');
const packedPath = require('../children/copies.js');
const runMain = require('../threads/run-main.js');

/** @typedef {import('../children/node-arguments.js').Option} Option */
/** @typedef {Map<string, unknown>} Values */

const USAGE_ERROR = 9;
/** Node does these jobs in C++, before any script runs. */
const UNAVAILABLE = ['--run', '--build-snapshot', '--build-sea', '--experimental-sea-config', '--completion-bash'];
const ON_PROCESS = { _eval: '--eval', _print_eval: '--print', _preload_modules: '--require' };
const INPUT_TYPE = /^(commonjs|module)(-typescript)?$/;

/** @param {string[]} args */
module.exports = function actAsNode(args) {
  const { options, operands } = parse(args);
  const { nodeOptions } = (host.parentState ??= {});
  // Where a shell stood between the parent and this process, nobody has moved the flags yet.
  const wasPrepared = nodeOptions !== undefined;
  if (wasPrepared) setNodeOptions(nodeOptions);
  options.forEach(check);
  const variables = variablesOf(options);
  if (!wasPrepared && (options.some(({ via }) => via === 'env') || variables.NODE_OPTIONS))
    return require('../children/self.js').restartAsNode(args);

  for (const name in variables) process.env[name] ??= variables[name];
  const { preloads = [], inputType } = heldBack(
    parseNodeOptions(wasPrepared ? process.env.NODE_OPTIONS : '').concat(options),
  );
  Object.assign(host.parentState, { preloads: preloads.map(packedPath), inputType, hasOwnFlags: true });
  process.execArgv = wordsOf(options);
  process.argv.splice(1, Infinity, ...operands);
  for (const { via, words } of options) if (via === 'v8') setV8Flag(words[0]);
  const late = options
    .filter(({ via }) => via === 'late')
    .map(({ name, value }) => /** @type {const} */ ([name, value]));
  assume(
    new Map(late).set('--input-type', /** @type {any} */ (inputType)).set('--require', /** @type {any} */ (preloads)),
  );
  return start();
};

/** @param {string} flag */
const setV8Flag = (flag) => host.internalBinding('v8').setFlagsFromString(flag);

/** @param {string} problem */
function refuse(problem) {
  process.stderr.write(`${process.execPath}: ${problem}\n`);
  return process.exit(USAGE_ERROR);
}

/** @param {Option} option */
function check(option) {
  const { name, value, words, via, lacksValue } = option;
  if (lacksValue) refuse(`${words[0] ?? name} requires an argument`);
  if (name === '--input-type' && !INPUT_TYPE.test(`${value}`)) refuse(`--input-type can't be "${value}"`);
  if (UNAVAILABLE.includes(name)) refuse(`${name} is not available in a packaged app`);
  if (via === 'v8' && !require('../children/v8-flags.js').has(option)) refuse(`bad option: ${words[0]}`);
}

/** @param {Option[]} options */
function variablesOf(options) {
  try {
    return readEnvFiles(options);
  } catch (/** @type {any} */ error) {
    return refuse(`${error.path}: not found`);
  }
}

/**
 * Makes Node's JavaScript see the options that its C++ never got.
 * @param {Values} values
 */
function assume(values) {
  values.set('[has_eval_string]', values.has('--eval'));
  for (const [property, name] of Object.entries(ON_PROCESS)) {
    const value = values.get(name);
    if (value) Object.defineProperty(process, property, { value, enumerable: true, configurable: true });
  }
  wrap(internal('options'), 'getOptionValue', (get) => (name) => {
    const { 0: value, 1: usual } = [values.get(name), get(name)];
    if (value === undefined) return usual;
    return Array.isArray(usual) ? [value].flat() : typeof usual === 'number' ? Number(value) : value;
  });
}

function start() {
  const { getOptionValue } = internal('options');
  if (getOptionValue('--version')) return process.stdout.write(`${process.version}\n`);
  if (getOptionValue('--v8-options')) return setV8Flag('--help');
  const script = process.argv[1] === '-' ? undefined : process.argv[1];
  const main = mainScript(getOptionValue, script);
  if (script && (main === undefined || main === 'check_syntax') && !getOptionValue('--entry-url'))
    process.argv[1] = packedPath(path.resolve(script));
  if (main === undefined) return runMain.run(process.argv[1]);

  const preExecution = internal('process/pre_execution');
  preExecution.prepareMainThreadExecution = preExecution.prepareTestRunnerMainExecution = runMain.prepare;
  const builtin = (/** @type {string} */ id) =>
    id === 'internal/process/execution'
      ? require('../threads/execution.js')(host.parentState?.inputType)
      : host.builtins.get(id).compileForInternalLoader();
  return host.internalBinding('builtins').compileFunction(`internal/main/${main}`)(
    process,
    builtin,
    host.internalBinding,
    internal('test/binding').primordials,
  );
}

/**
 * @param {(option: string) => any} valueOf
 * @param {string | undefined} script
 */
function mainScript(valueOf, script) {
  if (valueOf('--help')) return 'print_help';
  if (valueOf('[has_eval_string]') && valueOf('--check')) refuse('either --check or --eval can be used, not both');
  if (valueOf('[has_eval_string]') && !valueOf('--interactive')) return 'eval_string';
  if (valueOf('--check')) return 'check_syntax';
  if (valueOf('--test')) return 'test_runner';
  if (valueOf('--watch')) return 'watch_mode';
  if (script) return undefined;
  return valueOf('--interactive') || require('node:tty').isatty(0) ? 'repl' : 'eval_stdin';
}
