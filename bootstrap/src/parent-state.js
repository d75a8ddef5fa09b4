// What every worker and child needs to mount the backpack where this thread has it.
'use strict';

const mount = require('./mount.js');
const { executable } = require('./children/request.js');

/** @returns {ParentState} */
module.exports = () => ({
  executable,
  command: host.manifest.command,
  cache: mount.relocated ? mount.base : undefined,
  home: mount.home,
});
