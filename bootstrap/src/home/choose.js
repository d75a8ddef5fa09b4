// Which folder is this app's home, and by which path the app knows it. Workers and children go by their parent.
'use strict';

const { sep, isAbsolute, resolve } = require('node:path');
const attempt = require('../attempt.js');

const { env, platform } = process;

/** @param {'APPDATA' | 'LOCALAPPDATA'} onWindows */
function userData(onWindows) {
  const named = platform === 'win32' ? env[onWindows] : env.XDG_DATA_HOME;
  if (named && isAbsolute(named)) return resolve(named);
  const user = (platform !== 'win32' && env.HOME) || attempt(() => require('node:os').homedir()) || sep;
  if (platform === 'win32') return resolve(user, onWindows === 'APPDATA' ? 'AppData/Roaming' : 'AppData/Local');
  return resolve(user, platform === 'darwin' ? 'Library/Application Support' : '.local/share');
}

/** @returns {HomePlace | undefined} */
function choose() {
  const { manifest, parentState } = host;
  if (parentState?.executable !== undefined) return parentState.home;
  if (manifest.server !== undefined) return require('./server-folder.js')(userData('LOCALAPPDATA'));
  if (manifest.package === undefined) return undefined;
  // On Windows, jpkg-apps in the local folder is the cache.
  const folder = `${userData('APPDATA')}${sep}jpkg-apps${sep}${manifest.package.name.replace('/', sep)}`;
  return manifest.relocated ? require('./real-base.js').forCommand(folder) : { folder };
}

const place = choose();
module.exports = /** @type {HomePlace | undefined} */ (place && Object.setPrototypeOf(place, null));
