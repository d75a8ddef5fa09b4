#!/usr/bin/env node
const { launch } = require('./launch.js');

/** @type {NodeJS.Signals[]} */
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

/** @param {import('node:child_process').ChildProcess} child */
function forwardSignals(child) {
  // jpkg removes its unfinished files as it ends, and this process waits for that.
  // Windows tells the whole console, and there a kill can't be caught.
  for (const signal of SIGNALS) process.on(signal, () => process.platform === 'win32' || child.kill(signal));
}

launch(process.argv.slice(2), { stdio: 'inherit' }, forwardSignals).then(
  ({ code, signal }) => {
    process.exitCode = signal ? 128 + require('node:os').constants.signals[signal] : Number(code);
  },
  (error) => {
    console.error(`error: ${error.message}`);
    process.exitCode = 2;
  },
);
