// Where the environment says that apps' caches belong. docs/native-code.md gives their order.
'use strict';

const { env, platform } = process;

const namedCache = () => env.JPKG_APP_CACHE || (host.manifest.pkg && env.PKG_NATIVE_CACHE_PATH);

/** For a folder inside one that others use too. */
const ownName = () => `jpkg-apps-${process.geteuid?.() ?? 'user'}`;

function userCaches() {
  if (platform === 'win32') return env.LOCALAPPDATA;
  if (platform === 'darwin') return env.HOME && `${env.HOME}/Library/Caches`;
  return env.XDG_CACHE_HOME || (env.HOME && `${env.HOME}/.cache`);
}

module.exports = { namedCache, ownName, userCaches };
