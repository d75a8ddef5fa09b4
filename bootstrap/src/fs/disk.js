// The fs bindings as Node made them, which see only the disk.
'use strict';

module.exports = { ...host.internalBinding('fs'), ...require('../internals.js').originals };
