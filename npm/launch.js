// Starts jpkg: the self-contained executable if this package carries one for this platform, else the jar.
const { spawn, spawnSync } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const path = require('node:path');
const { JAR, buildJar } = require('./jar.js');

const JVM_FLAGS = path.join(__dirname, '../bundler/jvm.flags');
const OLDEST_JAVA = 17;
const NATIVE = path.join(__dirname, 'native', `${process.platform}-${process.arch}`, process.platform === 'win32' ? 'jpkg.exe' : 'jpkg');
const JAVA = process.env.JAVA_HOME ? path.join(process.env.JAVA_HOME, 'bin', 'java') : 'java';

/**
 * java.exe expands wildcards in whatever is not quoted, so every argument is.
 * @param {string} word
 */
const quote = (word) => `"${word.replace(/(\\*)("|$)/g, (_, slashes, mark) => `${slashes}${slashes}${mark && '\\"'}`)}"`;

/**
 * Runs jpkg to its end. It throws only if jpkg can't start.
 * @param {string[]} args
 * @param {import('node:child_process').SpawnOptions} options
 * @param {(child: import('node:child_process').ChildProcess) => void} started
 * @returns {Promise<{ code: number | null, signal: NodeJS.Signals | null }>}
 */
async function launch(args, options, started) {
  const native = fs.existsSync(NATIVE);
  const [program, ...prefix] = native ? [NATIVE] : jarCommand(options);
  // On Linux, Java reads file names in the locale's encoding. jpkg gives the user's own back to what it starts.
  const locale = process.platform === 'linux' && { LC_ALL: 'C.UTF-8', JPKG_USER_LC_ALL: process.env.LC_ALL ?? '' };
  const env = { ...process.env, ...locale, ...options.env };
  const words = [...prefix, ...args];
  const child =
    process.platform === 'win32'
      ? spawn(program, words.map(quote), { ...options, env, argv0: quote(program), windowsVerbatimArguments: true })
      : spawn(program, words, { ...options, env });
  started(child);
  const [code, signal] = await once(child, 'close').catch((error) => {
    if (!native) requireJava();
    throw error;
  });
  // Asking for its version takes time, so it waits until the JVM may have refused the jar.
  if (code === 1 && !native) requireJava();
  return { code, signal };
}

/** @param {import('node:child_process').SpawnOptions} options */
function jarCommand({ stdio }) {
  if (!fs.existsSync(JAR)) {
    // Installed from git with scripts turned off.
    requireJava();
    buildJar();
  }
  const terminal = stdio === 'inherit' && process.stderr.isTTY === true;
  const own = process.env.JPKG_JAVA_OPTIONS?.match(/\S+/g) ?? [];
  return [JAVA, `@${JVM_FLAGS}`, `-Djpkg.terminal=${terminal}`, ...own, '-jar', JAR];
}

function requireJava() {
  const { stderr } = spawnSync(JAVA, ['-version'], { encoding: 'utf8' });
  const version = /version "(?:1\.)?(\d+)/.exec(stderr ?? '')?.[1];
  if (Number(version) >= OLDEST_JAVA) return;
  const found = version ? `${JAVA} is Java ${version}` : `${JAVA} was not found`;
  throw new Error(`jpkg needs Java ${OLDEST_JAVA} or later, and ${found}\n  Install it, and put it on PATH or name its folder in JAVA_HOME.`);
}

module.exports = { launch };
