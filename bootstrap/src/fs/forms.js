// A binding is called in one of three forms: its arguments end with a request, with a symbol that
// asks for a promise, or with neither.
'use strict';

const { FSReqCallback, kUsePromises } = host.internalBinding('fs');
// Taken now, so that an app's fake timers can't hold up its files.
const { setImmediate } = require('node:timers');

/** @param {unknown} arg */
const isAsyncMarker = (arg) => arg === kUsePromises || arg instanceof FSReqCallback;

/**
 * @param {any[]} args
 * @param {() => unknown} compute
 */
function answer(args, compute) {
  const marker = args.find(isAsyncMarker);
  if (marker === undefined) return compute();
  /** @type {unknown[]} */
  let outcome;
  try {
    const value = compute();
    outcome = value === undefined ? [null] : [null, value];
  } catch (error) {
    outcome = [error];
  }
  if (marker !== kUsePromises) return void setImmediate(() => marker.oncomplete(...outcome));
  return new Promise((resolve, reject) => setImmediate(() => (outcome[0] ? reject(outcome[0]) : resolve(outcome[1]))));
}

module.exports = { answer, setImmediate };
