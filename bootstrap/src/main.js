// Mounts the backpack in this thread, then runs the app, a worker's script, or what a parent asked of Node.
'use strict';

const { manifest } = host;
const MARKER = '--jpkg-as-node=';
const isWorker = host.heritage !== undefined;
const actsAsNode = !isWorker && process.argv[2]?.startsWith(MARKER);
// The mount point may come from the parent, so this goes first.
if (actsAsNode) host.heritage = JSON.parse(Buffer.from(process.argv[2].slice(MARKER.length), 'base64url').toString());

const mount = require('./mount.js');
require('./fs/intercept.js');
require('./loader/packages.js');
require('./loader/commonjs.js');
require('./patches.js');
const runMain = require('./loader/run-main.js');
const { pack } = require('./payload.js');
const { absolute } = require('./loader/compiled.js');

function runApp() {
  const entry = absolute(manifest.entry);
  process.argv[1] = entry;
  if (process.env.PKG_EXECPATH !== undefined) delete process.env.PKG_EXECPATH;
  runMain.run(entry);
}

if (host.heritage?.cwd !== undefined) require('./fs/cwd.js').enter(host.heritage.cwd);
process.execArgv = host.heritage?.execArgv ?? [...manifest.options];
if (manifest.pkg !== undefined) require('./pkg/contract.js');
if (manifest.pruned) require('./pruned.js').explainRequires();
if (manifest.debug && process.env.DEBUG_PKG && host.heritage === undefined) require('./pkg/debug.js').printTree();

if (isWorker) {
  require('./threads/run-worker.js')();
} else if (actsAsNode) {
  require('./children/act-as-node.js')(process.argv.slice(3), runApp);
} else if (manifest.pkg !== undefined && require('./pkg/contract.js').askedForNode) {
  require('./children/act-as-node.js')(process.argv.slice(2), runApp);
} else if (process.argv.slice(2).some((arg) => arg.startsWith(mount.root) || arg.includes(pack.version))) {
  // Only a command that the app wrote, such as a wrapper script or a service, names a packed file or its copy.
  host.heritage = { undecided: true };
  require('./children/act-as-node.js')(process.argv.slice(2), runApp);
} else {
  runApp();
}
