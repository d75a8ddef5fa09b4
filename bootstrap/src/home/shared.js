// The folders that many programs use. As a home, one would let a server show or delete what isn't its own.
'use strict';

const path = require('node:path');
const attempt = require('../attempt.js');
const { statsOf, readText, realPath } = require('../disk/files.js');

const { env } = process;
const isWindows = process.platform === 'win32';

const TOP = 'bin|boot|dev|etc|home|lib(32|64|x32)?|media|mnt|nix|opt|proc|root|run|sbin|snap|srv|sys|tmp|usr|var';
const MAC_TOP = 'Applications|Library|System|Users|Volumes|cores|private(/etc|/tmp|/var)?';
const PROGRAMS = 'usr(/local)?(/s?bin|/lib(64|exec)?|/share|/src)?|opt/(homebrew|local)(/s?bin)?|snap/bin';
const OF_UNIX = new RegExp(`^/(${TOP}|${MAC_TOP}|${PROGRAMS}|var/(www|lib|log|opt))$`);
const OF_WINDOWS =
  /^.:\\(Windows(\\(System32|SysWOW64|Temp))?|Program Files( \(x86\))?|ProgramData|Users(\\Public)?|Temp|inetpub)$/i;
const WINDOWS_VARIABLES = ['SystemRoot', 'ProgramFiles', 'ProgramFiles(x86)', 'ProgramData', 'PUBLIC', 'TEMP', 'TMP'];
const PERSONAL = /^((OneDrive[^/]*\/)?(Desktop|Documents|Downloads)|OneDrive[^/]*|(\.local\/)?bin|AppData(\/[^/]+)?)$/i;

/** @returns {string[]} the user's home, by each account of it */
function userHomes() {
  const homes = [env.HOME, env.USERPROFILE, attempt(() => require('node:os').userInfo().homedir)];
  if (env.SUDO_USER) homes.push(`${process.platform === 'darwin' ? '/Users' : '/home'}/${env.SUDO_USER}`);
  return homes.flatMap((home) => (home && path.isAbsolute(home) ? [realPath(home)] : []));
}

/**
 * @param {string} folder
 * @param {string} home
 */
function isPersonal(folder, home) {
  const relative = path.relative(home, folder).replaceAll(path.sep, '/');
  if (/^(\.\.(\/|$))*$/.test(relative) || PERSONAL.test(relative)) return true;
  if (relative.includes('/')) return false;
  // Linux desktops name these folders in the user's language, and any system may keep them elsewhere.
  return (
    readText(`${env.XDG_CONFIG_HOME || `${home}/.config`}/user-dirs.dirs`)?.includes(`"$HOME/${relative}"`) ?? false
  );
}

/**
 * @param {string} named an absolute path
 * @returns {string | undefined} what kind of shared folder it is, if it is one
 */
module.exports = function whyShared(named) {
  const folder = realPath(named);
  const isSame = (/** @type {string | undefined} */ other) => !!other && path.relative(realPath(other), folder) === '';
  const isSystems = isWindows
    ? OF_WINDOWS.test(folder) || WINDOWS_VARIABLES.some((name) => isSame(env[name]))
    : OF_UNIX.test(folder) || OF_UNIX.test(named);
  if (isSystems || path.dirname(folder) === folder) return 'a folder of the system';
  const isUsers = (/** @type {string} */ home) =>
    isPersonal(folder, home) || ['Desktop', 'Documents', 'Downloads'].some((name) => isSame(path.join(home, name)));
  if (userHomes().some(isUsers)) return "a folder for all of a user's files";
  return !isWindows && (statsOf(folder)?.mode ?? 0) & 0o002 ? 'a folder that anyone can write to' : undefined;
};
