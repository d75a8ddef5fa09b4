// For a worker with its own `execArgv` or `env`, Node reads the flags anew. It must not miss the
// bootstrap's, nor act on those that are held back until the snapshot is there.
'use strict';

const flags = require('../children/node-arguments.js');

/**
 * @template T
 * @param {any} options the app's
 * @param {(options: any, parentState: ParentState) => T} construct
 */
module.exports = function withWorkerFlags(options, construct) {
  const hasFlags = Array.isArray(options.execArgv);
  const env = options.env && typeof options.env === 'object' ? { __proto__: null, ...options.env } : undefined;
  const nodeOptions = (env ?? process.env).NODE_OPTIONS;
  const own = flags.parse(hasFlags ? options.execArgv.map(String) : process.execArgv).options;
  const inherited = flags.parseNodeOptions(`${nodeOptions ?? ''}`);
  /** @type {ParentState} */
  const parentState = { ...flags.heldBack(inherited.concat(own)), execArgv: flags.wordsOf(own) };
  let adapted = options;
  if (hasFlags) {
    const early = flags.wordsOf(own.filter((option) => !flags.isHeldBack(option)));
    adapted = { __proto__: options, execArgv: ['--expose-internals'].concat(early) };
    parentState.hasOwnFlags = true;
  }

  // The flags of a child that acts as Node came by way of its NODE_OPTIONS, and must go on that way.
  const changed = flags.moveToNodeOptions(inherited, !hasFlags && host.parentState?.hasOwnFlags ? own : []);
  if (changed === undefined) return construct(adapted, parentState);
  if (env) adapted = { __proto__: adapted, env: { ...env, NODE_OPTIONS: changed } };
  // Node overlooks flags that a worker can't have only if they are its parent's too.
  const before = process.env.NODE_OPTIONS;
  flags.setNodeOptions(changed);
  try {
    return construct(adapted, { ...parentState, nodeOptions: nodeOptions ?? null });
  } finally {
    flags.setNodeOptions(before);
  }
};
