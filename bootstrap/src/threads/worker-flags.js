// For a worker with its own `execArgv` or `env`, Node reads the flags anew. It must not miss the
// bootstrap's, nor act on those that would run code before the snapshot is there.
'use strict';

const { parse, splitNodeOptions, joinNodeOptions, setNodeOptions } = require('../children/node-arguments.js');

/** @param {import('../children/node-arguments.js').Option[]} options */
const earlyWords = (options) =>
  options.filter(({ name }) => name !== '--require' && name !== '--input-type').flatMap(({ words }) => words);

/**
 * @template T
 * @param {any} options the app's
 * @param {(options: any, heritage: Heritage) => T} construct
 */
module.exports = function withWorkerFlags(options, construct) {
  const hasFlags = Array.isArray(options.execArgv);
  const execArgv = hasFlags ? options.execArgv.map(String) : process.execArgv;
  const env = options.env && typeof options.env === 'object' ? { ...options.env } : undefined;
  const nodeOptions = (env ?? process.env).NODE_OPTIONS;
  const own = parse(execArgv);
  const fromEnv = parse(splitNodeOptions(`${nodeOptions ?? ''}`));
  const adapted = Object.create(options);
  if (hasFlags) adapted.execArgv = ['--expose-internals', ...earlyWords(own.options)];
  const heritage = { execArgv, preloads: [...fromEnv.preloads, ...own.preloads] };

  // The flags of a child that acts as Node came by way of its NODE_OPTIONS, and must go on that way.
  const moved = hasFlags || !host.heritage ? [] : own.options.filter(({ via }) => via === 'env');
  if (moved.length + fromEnv.preloads.length === 0) return construct(adapted, heritage);
  const changed = joinNodeOptions(earlyWords([...fromEnv.options, ...moved]));
  if (env) adapted.env = { ...env, NODE_OPTIONS: changed };
  // Node overlooks flags that a worker can't have only if they are its parent's too.
  const before = process.env.NODE_OPTIONS;
  setNodeOptions(changed);
  try {
    return construct(adapted, { ...heritage, nodeOptions: nodeOptions ?? null });
  } finally {
    setNodeOptions(before);
  }
};
