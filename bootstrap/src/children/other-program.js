// A child that can't see the backpack. It gets extracted copies, and the means to start this executable as Node.
'use strict';

const path = require('node:path');
const attempt = require('../attempt.js');
const mount = require('../mount.js');
const stateToPassOn = require('../parent-state.js');
const { VARIABLE, encode, executable, isExecPath } = require('./request.js');
const { leadsToSelf } = require('./child.js');
const { marker, isSelf, isGivenPackedPath } = require('./self.js');
const { meansNode } = require('./rules.js');
const { translate } = require('./translate.js');
const { commandLineIndex, adaptCommandLine } = require('./shell.js');

/** @typedef {import('./child.js').Child} Child */

const CLEARS_ENVIRONMENT = /(^|\/)(env|sudo|doas|pkexec)$/;
/** What sh searches when it is given no PATH. */
const SHELLS_OWN_PATH = '/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin';

/** @param {string} text */
const folded = (text) => (path.sep === '/' ? text : text.replaceAll('/', '\\').toLowerCase());

/**
 * What follows this executable in a command needs no copies.
 * @param {string[]} words a program and its arguments
 * @returns {import('./shell.js').Fate[]}
 */
function fatesOf(words) {
  const self = words.findIndex((word, i) => isSelf(word) && (i === 0 || meansNode(words.slice(i + 1))));
  return words.map((word, i) => {
    if (self < 0 || i < self) return 'translate';
    if (i > self) return undefined;
    const losesVariable = words.slice(0, i).some((before) => CLEARS_ENVIRONMENT.test(before));
    return losesVariable ? [executable, marker({ undecided: true })] : isExecPath(word) ? undefined : [executable];
  });
}

/** @param {Child} child */
function adaptCommand(child) {
  const words = [child.file, ...child.args.slice(1)];
  const line = commandLineIndex(words);
  /** @type {typeof translate} */
  const translateWord = (text, quote) => translate(text, quote, child.resolve('.'));
  /** @type {string[][]} */
  const commands = line < 0 ? [words] : [];
  // What follows a shell's command line are mere values.
  const fates = line < 0 ? fatesOf(words) : words.map(() => 'translate');
  child.args = child.args.flatMap((arg, i) => {
    if (i !== line) return fates[i] === 'translate' ? translateWord(arg) : (fates[i] ?? arg);
    return adaptCommandLine(words, i, (command) => (commands.push(command), fatesOf(command)), translateWord);
  });
  if (!commands.every(([program]) => isSelf(program ?? ''))) offerNode(child, words[line]);
  // The variable reaches all of the child's descendants, so only a command that names this executable gets it.
  const isNamed =
    words.concat(...commands).some((word) => isSelf(word) || folded(word).includes(folded(executable))) ||
    child.envPairs.some((pair) => !pair.startsWith('_=') && pair.endsWith(`=${executable}`));
  if (isNamed) child.setEnv(VARIABLE, encode({ ...stateToPassOn(), undecided: true }));
  // Most programs never read the variable that holds a packed path, so they start even if nothing can be extracted.
  child.envPairs = child.envPairs.map((pair) => attempt(() => translate(pair)) ?? pair);
}

/**
 * @param {Child} child
 * @param {string | undefined} line a shell's
 */
function offerNode(child, line) {
  // An environment without PATH stays so, unless a shell is sure to search.
  const searchPath = child.getEnv('PATH') ?? (line && (path.sep === '/' ? SHELLS_OWN_PATH : child.searchPath));
  if (searchPath === undefined) return;
  const { node } = child;
  // pkg's contract makes a line that starts with `node` this executable's.
  const isOurs =
    line && (isGivenPackedPath(child, [line]) || (host.manifest.pkg !== undefined && /^"?node /.test(line)));
  if (node === 'none') require('./node-on-path.js')(child, 'last', searchPath);
  else if (node === 'self' || isOurs) require('./node-on-path.js')(child, 'first', searchPath);
}

/**
 * @param {Child} child
 * @param {string} program
 */
function useExtractedProgram(child, program) {
  const packed = mount.entryAt(program);
  if (packed === undefined) return;
  const { extractForNativeCode, requireExecutableFolder } = require('../native/extract.js');
  const copy = extractForNativeCode(packed);
  requireExecutableFolder(copy);
  // A program may go by the name that it is called by, which a link changes.
  child.file = mount.locate(program, false) === packed ? copy : translate(program);
}

/** @param {Child} child */
function useRealFolder(child) {
  const folder = child.packedFolder;
  if (folder !== undefined && folder !== mount.top.parent && mount.home !== undefined) {
    child.cwd = require('../home/programs.js').workingFolder(child.resolve('.'));
  } else if (folder !== undefined) {
    const { extractForNativeCode } = require('../native/extract.js');
    child.cwd =
      folder === mount.top.parent ? path.dirname(extractForNativeCode(mount.top)) : extractForNativeCode(folder);
  } else if (child.cwd !== undefined) {
    const redirected = mount.locate(child.cwd);
    if (typeof redirected === 'string') child.cwd = redirected;
  }
}

/** @param {Child} child another program, or the app started anew */
module.exports = function adaptOtherProgram(child) {
  const program = child.which(child.file);
  if (!leadsToSelf(program)) adaptCommand(child);
  if (program !== undefined) useExtractedProgram(child, program);
  useRealFolder(child);
};
