// Mounts the backpack in this thread, then runs the app, a worker's script, or what a parent asked of Node.
'use strict';

const { manifest } = host;
const isWorker = host.parentState !== undefined;
// The mount point may come from the parent, so this goes first.
const { isChildOfTheApp } = require('./children/request.js');
if (manifest.commands !== undefined) require('./command.js');
const mount = require('./mount.js');
if (manifest.server !== undefined) require('./home/modules.js');
require('./fs/intercept.js');
require('./loader/packages.js');
require('./loader/commonjs.js');
require('./patches.js');
const runMain = require('./loader/run-main.js');
const { absolute } = require('./loader/compiled.js');

function runApp() {
  const entry = absolute(manifest.entry);
  process.argv[1] = entry;
  if (process.env.PKG_EXECPATH !== undefined) delete process.env.PKG_EXECPATH;
  if (manifest.env ?? manifest.envFiles ?? manifest.args) require('./start-command.js');
  runMain.run(entry);
}

if (host.parentState?.cwd !== undefined) require('./fs/cwd.js').enter(host.parentState.cwd);
process.execArgv = host.parentState?.execArgv ?? [...manifest.options];
if (manifest.pkg !== undefined) require('./pkg/contract.js');
if (manifest.locales !== undefined) require('./default-locale.js');
if (manifest.pruned) require('./pruned.js').explainRequires();
if (manifest.debug && process.env.DEBUG_PKG && host.parentState === undefined) require('./pkg/debug.js').printTree();

/** A test cheap enough for every start. False means that this is surely the app, with its arguments as they are. */
function mayBeNode() {
  if (host.parentState !== undefined) return true;
  if (manifest.pkg !== undefined && require('./pkg/contract.js').askedForNode) return true;
  const args = process.argv.slice(2);
  // The path of an extracted copy holds the app's name and a digest.
  if (args.some((arg) => arg.startsWith(mount.root) || (mount.home && arg.startsWith(mount.home.folder)) || (arg.includes(manifest.name) && /[0-9a-f]{16}/.test(arg))))
    return true;
  return args.length > 0 && (manifest.relocated || manifest.narrowed) && isChildOfTheApp();
}

if (isWorker) require('./threads/run-worker.js')();
else if (mayBeNode()) require('./children/choose.js')(runApp);
else runApp();
