// The main script of a JVM app on Windows: puts the app on disk, and runs it to its end.
'use strict';

const { spawn } = require('node:child_process');
const path = require('node:path');
const cache = require('../native/cache-folder.js');
const { launch, install } = require('./install.js');

if (host.manifest.hidesConsole) require('../no-console/streams.js');

const DAY = 24 * 60 * 60 * 1000;

/**
 * java.exe expands wildcards in whatever is not quoted, so every argument is.
 * @param {string} word
 */
const quote = (word) => `"${word.replace(/(\\*)("|$)/g, (_, slashes, mark) => `${slashes}${slashes}${mark && '\\"'}`)}"`;

/** @param {unknown} error */
function fail(error) {
  process.stderr.write(`${path.basename(process.execPath)}: ${error instanceof Error ? error.message : error}\n`);
  process.exit(1);
}

/** A newer version removes those that are not marked as in use. */
function markInUse() {
  try {
    cache.prepare();
  } catch {
    // The app runs on regardless.
  }
}

function start() {
  const { java, classPath, archive } = install();
  const what = launch.mainClass === undefined ? ['-jar', classPath] : ['-cp', classPath, launch.mainClass];
  const words = [`-XX:SharedArchiveFile=${archive}`, ...launch.options, ...what, ...process.argv.slice(2)];
  // The console sends these to the JVM too, which decides what they mean.
  for (const signal of ['SIGINT', 'SIGBREAK', 'SIGHUP']) process.on(signal, () => {});
  setInterval(markInUse, DAY);
  spawn(java, words.map(quote), { argv0: quote(java), stdio: 'inherit', windowsVerbatimArguments: true })
    .on('error', fail)
    .on('exit', (code) => process.exit(code ?? 1));
}

try {
  start();
} catch (error) {
  fail(error);
}
