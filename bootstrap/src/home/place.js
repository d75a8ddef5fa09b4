// Which folder is this server's home. Workers and children go by their parent.
'use strict';

const path = require('node:path');
const attempt = require('../attempt.js');
const disk = require('../fs/disk.js');
const { makeFolders, readText, realPath } = require('../fs/files.js');

const { manifest } = host;
const { env } = process;
const HIDDEN = '.jpkg';
const W_OK = 2;

/**
 * @param {string} folder
 * @returns {{ app?: string, build?: string } | undefined} who was last at home there
 */
function tenantOf(folder) {
  const text = readText(path.join(folder, HIDDEN, 'home.json'));
  return text === undefined ? undefined : { ...attempt(() => JSON.parse(text)) };
}

/** @param {string} folder */
function whyNoHome(folder) {
  const app = tenantOf(folder)?.app ?? manifest.name;
  return require('./shared.js')(folder) ?? (app === manifest.name ? undefined : `the home of ${app}`);
}

function dataFolder() {
  const state = env.STATE_DIRECTORY?.split(path.delimiter)[0];
  if (state && path.isAbsolute(state)) return whyNoHome(state) ? path.join(state, manifest.name) : state;
  const named = process.platform === 'win32' ? env.LOCALAPPDATA : env.XDG_DATA_HOME;
  if (named && path.isAbsolute(named)) return path.join(named, manifest.name);
  const usual = process.platform === 'darwin' ? 'Library/Application Support' : '.local/share';
  const user = attempt(() => require('node:os').homedir()) || path.sep;
  return path.resolve(user, process.platform === 'win32' ? 'AppData/Local' : usual, manifest.name);
}

/** @param {string} named */
function moveTo(named) {
  try {
    makeFolders(named);
    process.chdir(named);
  } catch (/** @type {any} */ error) {
    process.stderr.write(`${manifest.name}: JPKG_APP_HOME must name a folder that this user can enter: ${error.message}\n`);
    process.exit(1);
  }
  // The app may start itself again, from another folder.
  env.JPKG_APP_HOME = process.cwd();
}

/** @returns {Home} */
function choose() {
  if (env.JPKG_APP_HOME) moveTo(env.JPKG_APP_HOME);
  const start = attempt(() => process.cwd());
  const why = start === undefined ? 'a folder that is gone' : whyNoHome(start);
  const folder = start !== undefined && why === undefined ? start : realPath(dataFolder());
  const shared = why === undefined ? undefined : { start, why };
  // Express sends no file from below a hidden folder such as ~/.local, so only an addon moves the code there.
  if (!manifest.relocated) return { folder, shared, holdsCode: shared === undefined };
  // An addon needs copies of the data files beside the code.
  const isWritable = attempt(() => makeFolders(folder) ?? disk.access(folder, W_OK) ?? true) === true;
  return { folder, shared, holdsCode: isWritable };
}

// It travels to children as JSON, whatever the app has added to `Object.prototype` by then.
/** @type {Home} */
const home = Object.assign(Object.create(null), host.parentState?.home ?? choose());
if (home.shared !== undefined) Object.setPrototypeOf(home.shared, null);

module.exports = { home, hidden: path.join(home.folder, HIDDEN), HIDDEN, tenantOf };
