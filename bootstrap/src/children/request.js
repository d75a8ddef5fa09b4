// How a process learns that the app started it: by its first argument, or by a variable where a shell or a
// wrapper stood between. Either holds its parent's state, which the mount needs, so this module loads first.
'use strict';

const MARKER = '--jpkg-as-node=';
const VARIABLE = 'JPKG_PARENT';
/** The stub of a compact executable leaves there the digest in the path of the copy that it starts, and then its own path. */
const STUB = 'JPKG_COMPACT';
const DIGEST_LENGTH = 20;

/** @param {ParentState} parentState */
const encode = (parentState) => Buffer.from(JSON.stringify({ __proto__: null, ...parentState })).toString('base64url');

/**
 * @param {string} text
 * @returns {ParentState}
 */
function decode(text) {
  try {
    return { __proto__: null, ...JSON.parse(Buffer.from(text, 'base64url').toString()) };
  } catch {
    return {};
  }
}

if (host.parentState === undefined && process.argv[2]?.startsWith(MARKER))
  host.parentState = decode(process.argv.splice(2, 1)[0].slice(MARKER.length));

const program = process.execPath;
host.program = program;
const left = process.env[STUB];
const stub = left !== undefined && program.includes(left.slice(0, DIGEST_LENGTH)) ? left.slice(DIGEST_LENGTH) : undefined;
if (stub !== undefined) delete process.env[STUB];
/** Where this executable lay at the start, whatever has been moved there or assigned to `process.execPath` since. */
const executable = host.parentState?.executable ?? (stub || program);
if (executable !== process.execPath) process.execPath = process.argv[0] = executable;

/**
 * Only `process.execPath` stands for Node. By any other name, such as one on PATH, this executable is the app.
 * @param {string} command
 */
const isExecPath = (command) =>
  command === executable ||
  (process.platform === 'win32' &&
    [command, `${command}.exe`].some((file) => file.replaceAll('/', '\\').toLowerCase() === executable.toLowerCase()));

const offered = process.env[VARIABLE] === undefined ? undefined : decode(process.env[VARIABLE]);
if (offered?.executable === executable) {
  delete process.env[VARIABLE];
  if (isExecPath(process.argv0)) host.parentState ??= offered;
}

/** An addon starts children past Node, so they bear no request. Linux can tell who their parent is. */
function isChildOfTheApp() {
  if (process.platform !== 'linux' || !isExecPath(process.argv0)) return false;
  const { readlink, stat } = host.internalBinding('fs');
  const [parent, OWNER] = [`/proc/${process.ppid}`, 3];
  try {
    return (
      readlink(`${parent}/exe`, 'utf8') === program &&
      stat(parent, false, undefined, true)[OWNER] === process.geteuid?.()
    );
  } catch {
    return false;
  }
}

module.exports = { MARKER, VARIABLE, STUB, encode, executable, isExecPath, isChildOfTheApp };
