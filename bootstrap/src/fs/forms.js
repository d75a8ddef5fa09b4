// A binding is called in one of three forms: its arguments end with a request, with a symbol that
// asks for a promise, or with neither.
'use strict';

const { FSReqCallback, kUsePromises } = host.internalBinding('fs');
const { Immediate } = require('../internals.js').internal('timers');

/** @param {() => void} action runs in a later turn, even if the app has faked the timers */
const defer = (action) => void new Immediate(action);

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
  const { stackTraceLimit } = Error;
  try {
    // Like one from libuv, an error has no frames.
    Reflect.set(Error, 'stackTraceLimit', 0);
    const value = compute();
    outcome = value === undefined ? [null] : [null, value];
  } catch (error) {
    outcome = [error];
  }
  Reflect.set(Error, 'stackTraceLimit', stackTraceLimit);
  if (marker !== kUsePromises) return defer(() => Reflect.apply(marker.oncomplete, marker, outcome));
  return new Promise((resolve, reject) => defer(() => (outcome[0] ? reject(outcome[0]) : resolve(outcome[1]))));
}

module.exports = { answer, defer };
