// Starts the executable that npm installed for this platform. Made by jpkg.
'use strict';

const { spawn } = require('child_process');
const fs = require('fs');
const path = require('path');

const manifest = JSON.parse(fs.readFileSync(path.join(__dirname, '..', 'package.json'), 'utf8'));
const isWindows = process.platform === 'win32';
const platform = `${process.platform}-${process.arch}`;

/** @param {string} problem */
function fail(problem) {
  console.error(`${manifest.name}: ${problem}`);
  return process.exit(1);
}

/** @param {string} build */
function installed(build) {
  try {
    const folder = path.dirname(require.resolve(`${manifest.name}-${build}/package.json`));
    return path.join(folder, 'bin', manifest.jpkg.program + (isWindows ? '.exe' : ''));
  } catch {
    return undefined;
  }
}

function executable() {
  // Older package managers install the builds for both of Linux's C libraries.
  const isMusl = process.platform === 'linux' && fs.readFileSync('/proc/self/maps', 'latin1').includes('/ld-musl-');
  const build = isMusl ? `${platform}-musl` : platform;
  // Windows on arm64 runs x64 programs.
  const file = installed(build) ?? (isWindows ? installed('win32-x64') : undefined);
  if (file !== undefined) return file;
  return fail(
    `${manifest.name}-${build}` in manifest.optionalDependencies
      ? `the package ${manifest.name}-${build} is missing. Install again, with optional dependencies.`
      : `there is no build for ${build}`,
  );
}

/** @param {string} command the name by which the executable knows what to be */
module.exports = function launch(command) {
  const file = executable();
  const args = process.argv.slice(2);
  try {
    fs.accessSync(file, fs.constants.X_OK);
  } catch {
    fail(`${file} can't be run. Check its mode, or install again.`);
  }
  // Where it can, this process becomes the app. A channel to a parent would not outlive that.
  if (!isWindows && process.execve && !process.send) process.execve(file, [command, ...args], process.env);

  const child = spawn(file, args, { argv0: command, stdio: 'inherit' });
  /** @type {NodeJS.Signals[]} */
  const signals = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT', 'SIGUSR1', 'SIGUSR2'];
  // A Windows console tells the child itself, and kill() would end it before it could tidy up.
  for (const signal of isWindows ? ['SIGINT', 'SIGBREAK'] : signals) {
    process.on(signal, () => isWindows || child.kill(/** @type {NodeJS.Signals} */ (signal)));
  }
  child.on('error', (error) => fail(error.message));
  child.on('exit', (code, signal) => {
    if (signal === null) process.exit(code);
    process.removeAllListeners(signal);
    // What a shell would report, should this process outlive the signal.
    process.exitCode = 128 + require('os').constants.signals[signal];
    process.kill(process.pid, signal);
  });
};
