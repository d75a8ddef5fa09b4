// What a step of the start command adds to the environment.
'use strict';

const { delimiter, posix } = require('node:path');
const mount = require('../mount.js');

const COMMANDS = 'node_modules/.bin';
/** What a child searches when it is given no PATH. */
const USUAL_PATH = process.platform === 'win32' ? '' : '/usr/local/bin:/usr/bin:/bin';

/**
 * @param {string} folder a shipped one
 * @returns {string[]} as npm has them on the PATH, the nearest first
 */
function commandFolders(folder) {
  const commands = mount.absolute(posix.join(folder, COMMANDS));
  const counts = folder === host.manifest.server?.checkout || mount.entryAt(commands) !== undefined;
  const above = folder === '' ? [] : commandFolders(folder.slice(0, Math.max(0, folder.lastIndexOf('/'))));
  return counts ? [commands, ...above] : above;
}

/**
 * @param {Step} step
 * @returns {Record<string, string>}
 */
module.exports = function variablesOf({ env = {}, folder }) {
  const variables = Object.fromEntries(Object.entries(env).filter(([name]) => process.env[name] === undefined));
  const { server } = host.manifest;
  if (server === undefined) return variables;
  const first = commandFolders(folder ?? server.checkout);
  const usual = (process.env.PATH ?? env.PATH ?? USUAL_PATH).split(delimiter);
  // An empty part would stand for the working folder.
  variables.PATH = first.concat(usual.filter((each) => each !== '' && !first.includes(each))).join(delimiter);
  if (folder !== undefined && process.env.PWD !== undefined) variables.PWD = mount.absolute(folder);
  return variables;
};
