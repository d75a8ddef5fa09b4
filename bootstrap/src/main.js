// Mounts the backpack in this thread, then runs the app, a worker's script, or what a parent asked of Node.
'use strict';

// The app may add to Object.prototype, and many of its fields are absent.
const manifest = /** @type {Manifest} */ (Object.setPrototypeOf(host.manifest, null));
const isWorker = host.parentState !== undefined;
// The mount point may come from the parent, so this goes first.
const { isChildOfTheApp } = require('./children/request.js');
if (manifest.commands !== undefined) require('./command.js');
// Required as a constant, it is linked into the core.
const home = require('./home/choose.js');
host.home = home;
// Native code needs real paths, which the cache gives where no home can.
const needsCache = manifest.relocated && (home === undefined || home.isReadOnly);
host.cache = needsCache ? require('./native/cache-folder.js').mountPoint() : undefined;
const mount = require('./mount.js');
if (home !== undefined) mount.home = require('./home/index.js')(home);
const stockLoader = require('./loader/stock.js');
require('./fs/intercept.js');
require('./loader/package-hooks.js');
require('./loader/resolve.js');
require('./loader/commonjs.js');
require('./patches.js');
if (manifest.hidesConsole) require('./no-console/streams.js');
const runMain = require('./threads/run-main.js');

function runEntry() {
  process.argv[1] = mount.absolute(manifest.link ?? manifest.entry);
  runMain.run(mount.absolute(manifest.entry));
}

function runApp() {
  if (process.env.PKG_EXECPATH !== undefined) delete process.env.PKG_EXECPATH;
  if (manifest.server ?? manifest.env) require('./start-command.js')(runEntry);
  else runEntry();
}

// A server works in its home, under the path that it knows that by.
const isIndirect = manifest.server !== undefined && !home?.isShown && host.parentState === undefined;
const cwd = isIndirect ? mount.absolute(`${manifest.server?.checkout}`) : host.parentState?.cwd;
if (cwd !== undefined) require('./fs/cwd.js').enter(cwd);
process.execArgv = host.parentState?.execArgv ?? [...manifest.options];
if (manifest.pkg !== undefined) require('./pkg/contract.js');
if (manifest.locales !== undefined) require('./default-locale.js');
if (manifest.pruned) require('./pruned.js').explainRequires();
stockLoader.settle();
if (manifest.debug && process.env.DEBUG_PKG && host.parentState === undefined) require('./pkg/debug.js').printTree();

/** A test cheap enough for every start. False means that this is surely the app, with its arguments as they are. */
function mayBeNode() {
  if (host.parentState !== undefined) return true;
  if (manifest.pkg !== undefined && require('./pkg/contract.js').askedForNode) return true;
  const args = process.argv.slice(2);
  // The path of an extracted copy holds the app's name and a digest.
  if (args.some((arg) => mount.isInApp(arg) || (arg.includes(manifest.name) && /[0-9a-f]{16}/.test(arg)))) return true;
  return args.length > 0 && isChildOfTheApp();
}

if (isWorker) require('./threads/run-worker.js')();
else if (mayBeNode()) require('./as-node/choose.js')(runApp);
else runApp();
