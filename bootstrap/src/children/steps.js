// Runs the steps of a start script as children that act as Node. So no step starts the script again.
'use strict';

const mount = require('../mount.js');
const { executable } = require('./request.js');
const variablesOf = require('./variables.js');

/** @type {NodeJS.Signals[]} */
const PASSED_ON = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT', 'SIGUSR2'];

/**
 * @param {Step} step
 * @returns {string[]} what follows `node` on its command line
 */
const argumentsOf = ({ entry, link = entry, flags = [], envFiles = [], preloads = [], args = [] }) => [
  ...host.manifest.options,
  ...flags,
  ...envFiles.map(([file, required]) => `--env-file${required ? '' : '-if-exists'}=${file}`),
  ...preloads.flatMap(([flag, shipped]) => [flag, require('../loader/preload-value.js')(flag, shipped)]),
  mount.absolute(link),
  ...args,
];

/**
 * A step that fails, or that a signal stops, ends this process in the same way.
 * @param {Step[]} steps
 * @param {() => void} goOn
 */
function run([step, ...rest], goOn) {
  if (step === undefined) return void setImmediate(goOn);
  const child = require('node:child_process').spawn(executable, argumentsOf(step), {
    cwd: step.folder === undefined ? undefined : mount.absolute(step.folder),
    env: { ...process.env, ...variablesOf(step) },
    stdio: 'inherit',
  });
  let isStopped = false;
  const stop = (/** @type {NodeJS.Signals} */ signal) => {
    isStopped ||= signal !== 'SIGUSR2';
    // On Windows the console has told the child, and a kill would give it no time.
    if (process.platform !== 'win32') child.kill(signal);
  };
  PASSED_ON.forEach((signal) => process.on(signal, stop));
  child.on('exit', (code, signal) => {
    PASSED_ON.forEach((each) => process.off(each, stop));
    if (code === 0 && !isStopped) return run(rest, goOn);
    if (signal === null) return process.exit(code);
    process.kill(process.pid, signal);
    // The first process of a container outlives that.
    return process.exit(128 + require('node:os').constants.signals[signal]);
  });
}

module.exports = { argumentsOf, run };
