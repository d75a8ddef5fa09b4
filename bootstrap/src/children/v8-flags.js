// Which flags V8 has. It tells only by printing them all and ending the process, so a child is asked.
'use strict';

const attempt = require('../attempt.js');

/** @type {string | undefined} Empty where no child can be started. */
let listing;

function list() {
  const child = new (require('./child.js').Child)({ file: process.execPath, envPairs: [] });
  require('./self.js').startAsNode(child, ['--v8-options']);
  const stdio = [{ type: 'ignore' }, { type: 'pipe', writable: true }, { type: 'ignore' }];
  return `${host.internalBinding('spawn_sync').spawn({ __proto__: null, ...child, stdio }).output?.[1] ?? ''}`;
}

/** @param {import('./node-arguments.js').Option} option */
function has({ name, isListed }) {
  if (isListed || (listing ??= attempt(list) ?? '') === '') return true;
  const bare = name.replace(/^--?/, '');
  return [bare, bare.replace(/^no-?/, '')].some((flag) => listing?.includes(`\n  --${flag} (`));
}

module.exports = { has };
