// The fs bindings as Node made them, which see only the disk.
'use strict';

const { chdir } = host.internalBinding('process_methods');

// An app with native code loads this before anything is patched, and others after.
module.exports = { chdir, ...host.internalBinding('fs'), ...require('../internals.js').originals };
