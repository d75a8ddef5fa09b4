// What every worker and child needs to mount the backpack where this thread has it.
'use strict';

const { executable } = require('./request.js');

/** @returns {ParentState} */
module.exports = () => ({
  executable,
  command: host.manifest.command,
  cache: host.cache,
  home: host.home,
});
