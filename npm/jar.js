// Builds the jar from the sources that the package carries. `npm pack` and an install from git run this file.
const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');

const ROOT = path.join(__dirname, '..');
const JAR = path.join(__dirname, 'jpkg.jar');

/** @type {string[]} */
const SOURCES = require('../package.json').files.filter((/** @type {string} */ file) => !file.startsWith('npm/'));

function buildJar() {
  console.error('Building jpkg with Maven ...');
  // A copy, so that builds that run at once don't meet, and the jar appears whole.
  const cwd = fs.mkdtempSync(path.join(__dirname, '.build-'));
  try {
    for (const source of SOURCES) fs.cpSync(path.join(ROOT, source), path.join(cwd, source), { recursive: true });
    const env = { ...process.env, MAVEN_OPTS: `-XX:TieredStopAtLevel=1 ${process.env.MAVEN_OPTS ?? ''}` };
    // Through a shell, since Maven is a batch file on Windows.
    const maven = spawnSync('mvn -B -q -pl bundler -am -Dmaven.test.skip=true package', { cwd, env, shell: true, encoding: 'utf8' });
    if (maven.status !== 0) {
      const fix = 'An install from git needs Maven and a JDK, 17 or later.';
      throw new Error(`jpkg could not be built\n  ${fix}\n${maven.stdout}${maven.stderr}`.trimEnd());
    }
    fs.renameSync(path.join(cwd, 'bundler/target/jpkg.jar'), JAR);
  } finally {
    fs.rmSync(cwd, { recursive: true, force: true });
  }
}

/**
 * When a file, or anything in a folder, was last changed.
 * @param {string} file
 * @returns {number}
 */
function changed(file) {
  const stats = fs.statSync(file);
  const inside = stats.isDirectory() ? fs.readdirSync(file).map((name) => changed(path.join(file, name))) : [];
  return Math.max(stats.mtimeMs, ...inside);
}

function prepare() {
  // An install from git prepares twice.
  if (fs.existsSync(JAR) && SOURCES.every((source) => changed(path.join(ROOT, source)) < changed(JAR))) return;
  try {
    buildJar();
  } catch (error) {
    console.error(`error: ${/** @type {Error} */ (error).message}`);
    process.exitCode = 1;
  }
}

if (require.main === module) prepare();

module.exports = { JAR, buildJar };
