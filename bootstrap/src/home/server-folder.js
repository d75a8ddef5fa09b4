// Chooses a server's home, and moves into it.
'use strict';

const path = require('node:path');
const attempt = require('../attempt.js');
const { statsOf, makeFolders, realPath, isWritable } = require('../disk/files.js');
const say = require('./say.js');
const whyShared = require('./shared.js');
const tenantOf = require('./tenant.js');

const { env } = process;
const { name, relocated, server } = host.manifest;
/** Says which app took JPKG_APP_HOME, so that another one that it starts won't. */
const TAKEN = 'JPKG_APP_HOME_OF';

/** @param {string} folder */
function whyTaken(folder) {
  const app = tenantOf(folder)?.app ?? name;
  return app === name ? undefined : `the home of ${app}`;
}

/**
 * Where anyone can write, anyone could have left the mark.
 * @param {string} folder
 */
function isHomeAlready(folder) {
  if (tenantOf(folder)?.app !== name) return false;
  const stats = statsOf(folder);
  const mark = statsOf(path.join(folder, '.jpkg'));
  return !((stats?.mode ?? 0) & 0o002) || [0, stats?.owner, process.geteuid?.()].includes(mark?.owner);
}

/**
 * @param {string} folder
 * @returns {string | undefined}
 */
function nearestHomeAbove(folder) {
  const parent = path.dirname(folder);
  const isBetween = tenantOf(parent) === undefined && statsOf(parent) !== undefined && parent !== folder;
  const isOurs = () => isHomeAlready(parent) && statsOf(parent)?.owner === (process.geteuid?.() ?? 0);
  const found = isBetween ? nearestHomeAbove(parent) : isOurs() ? parent : undefined;
  return found && !whyShared(parent) ? found : undefined;
}

/**
 * As npm finds its checkout. The search stops at another project, but not at a package that shipped.
 * @param {string} start
 */
function homeAbove(start) {
  const home = nearestHomeAbove(start);
  for (let folder = start; home !== undefined && folder !== home; folder = path.dirname(folder)) {
    const isProject = ['.env', 'package.json'].some((own) => statsOf(path.join(folder, own)) !== undefined);
    if (isProject && !isShippedPackage(path.relative(home, folder))) return undefined;
  }
  return home;
}

/** @param {string} relative a folder, from the home */
function isShippedPackage(relative) {
  const names = [
    'snapshot',
    host.manifest.mount,
    ...`${server?.checkout}`.split('/'),
    ...relative.split(path.sep),
    'package.json',
  ];
  /** @type {import('../backpack.js').Entry | undefined} */
  let entry = require('../payload.js').pack.root;
  for (const each of names.filter(Boolean)) entry = entry?.isFolder ? entry.child(each) : undefined;
  return entry !== undefined;
}

function namedHome() {
  const named = env.JPKG_APP_HOME;
  if (!named || (env[TAKEN]?.endsWith(`:${named}`) && env[TAKEN] !== `${name}:${named}`)) return undefined;
  try {
    makeFolders(path.resolve(named));
    process.chdir(named);
  } catch (/** @type {any} */ error) {
    say(`JPKG_APP_HOME must name a folder that this user can enter: ${error.message}`);
    process.exit(1);
  }
  // The app may start itself again, from another folder.
  env.JPKG_APP_HOME = process.cwd();
  env[TAKEN] = `${name}:${process.cwd()}`;
  return process.cwd();
}

/**
 * @param {string} userData
 * @returns {HomePlace}
 */
module.exports = function choose(userData) {
  const start = attempt(() => process.cwd());
  const state = env.STATE_DIRECTORY?.split(path.delimiter).find(path.isAbsolute);
  const usual = realPath(
    state === undefined ? path.join(userData, name) : whyTaken(state) ? path.join(state, name) : state,
  );
  let folder = namedHome() ?? (start !== undefined && isHomeAlready(start) ? start : undefined);
  let why = 'JPKG_APP_HOME names that';
  let left;
  if (folder === undefined) {
    const shared = start === undefined ? 'gone' : (whyTaken(start) ?? whyShared(start));
    folder = shared || start === undefined ? usual : (homeAbove(start) ?? start);
    why = shared
      ? `${start ?? 'its start folder'} is ${shared}. Its relative paths and .env are there too. Set JPKG_APP_HOME to choose another folder`
      : `it was started below that`;
    left = shared && folder !== start ? start : undefined;
  }
  if (folder !== start) {
    say(`its home is ${folder}, since ${why}.`);
    attempt(() => makeFolders(folder));
    attempt(() => process.chdir(folder));
    if (env.PWD !== undefined) env.PWD = folder;
  }
  const isReadOnly = !isWritable(folder);
  // The dots of a folder that the operator chose are the operator's own.
  const isOurs = folder === realPath(path.join(userData, name));
  const isShown =
    !(isReadOnly && relocated) &&
    !(isOurs && require('./real-base.js').isAwkward(folder)) &&
    statsOf(folder) !== undefined;
  const needsBase = relocated && !isReadOnly && (!isShown || server?.checkout !== '');
  const base = needsBase ? require('./real-base.js').baseFor(path.join(folder, '.jpkg', 'beside')) : undefined;
  return { folder, base, isShown, isReadOnly, left, userData };
};
