// This process may have been started in Node's stead. It runs what it turns out to be.
'use strict';

const path = require('node:path');
const mount = require('../mount.js');
const { isChildOfTheApp } = require('../children/request.js');
const packedPath = require('../children/copies.js');

/** @param {string[]} args */
function isNode(args) {
  if (host.parentState !== undefined && !host.parentState.undecided) return true;
  if (host.manifest.pkg !== undefined && require('../pkg/contract.js').askedForNode) return true;
  if (process.env.PKG_EXECPATH === '') return false;
  const { meansNode, runsPackedScript } = require('../children/rules.js');
  const { findScript, isScript } = require('../children/child.js');
  if (host.parentState !== undefined) return meansNode(args, isScript);
  const isPacked = (/** @type {string} */ script) =>
    path.isAbsolute(script) && mount.entryAt(findScript(script) ?? '') !== undefined;
  return runsPackedScript(args, isPacked) || (isChildOfTheApp() && meansNode(args, isScript));
}

/** @param {() => void} runApp */
module.exports = function choose(runApp) {
  const args = process.argv.slice(2).map(packedPath);
  if (isNode(args)) return require('./act-as-node.js')(args);
  process.argv.splice(2, Infinity, ...args);
  return runApp();
};
