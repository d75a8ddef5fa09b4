// An app may keep a Unix socket in one of its own folders. Node loads `net` for a piped console too, so this stays small.
'use strict';

const attempt = require('../attempt.js');
const mount = require('../mount.js');
const { wrap } = require('../internals.js');

const { prototype } = host.internalBinding('pipe_wrap').Pipe;

/**
 * @param {unknown} name
 * @param {(file: string) => unknown} find
 */
function placeOf(name, find) {
  const found = typeof name === 'string' && name[0] !== '\0' ? attempt(() => find(name)) : undefined;
  return typeof found === 'string' ? found : name;
}

/** @param {string} file */
const prepare = (file) => mount.prepare(file, { follow: false, creates: true });

wrap(
  prototype,
  'bind',
  (bind) =>
    function (name) {
      return bind.call(this, placeOf(name, prepare));
    },
);
wrap(
  prototype,
  'connect',
  (connect) =>
    function (request, name) {
      return connect.call(this, request, placeOf(name, mount.locate));
    },
);
