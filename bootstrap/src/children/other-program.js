// A child that can't see the backpack. It gets real files, and the means to start this executable as Node.
'use strict';

const path = require('node:path');
const attempt = require('../attempt.js');
const mount = require('../mount.js');
const setOf = require('../set-of.js');
const stateToPassOn = require('./parent-state.js');
const { VARIABLE, encode, executable, isExecPath } = require('./request.js');
const { leadsToSelf, isCommandFolder } = require('./child.js');
const { marker, isSelf, isGivenPackedPath } = require('./self.js');
const { meansNode } = require('./rules.js');
const { readerOf, realize, translate } = require('./translate.js');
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

/**
 * @param {Child} child
 * @returns {boolean} whether it runs any other program than this executable
 */
function adaptCommand(child) {
  const words = [child.file, ...child.args.slice(1)];
  const line = commandLineIndex(words);
  /** @type {typeof translate} */
  const translateWord = (text, quote) => translate(text, quote, child.resolve('.'));
  /** @type {string[][]} */
  const commands = line < 0 ? [words] : [];
  /** @param {string[]} command */
  const fatesInLine = (command) => {
    commands.push(command);
    const dropped = child.npxWords(command);
    return fatesOf(command).map((fate, i) => (dropped.includes(i) ? [] : fate));
  };
  // What follows a shell's command line are mere values.
  const fates = line < 0 ? fatesOf(words) : words.map(() => 'translate');
  child.args = child.args.flatMap((arg, i) => {
    if (i !== line) return fates[i] === 'translate' ? translateWord(arg) : (fates[i] ?? arg);
    return adaptCommandLine(words, i, fatesInLine, translateWord);
  });
  const runsOthers = !commands.every(([program]) => isSelf(program ?? ''));
  if (runsOthers) offerNode(child, words[line]);
  // The variable reaches all of the child's descendants, so only a command that names this executable gets it.
  const isNamed =
    words.concat(...commands).some((word) => isSelf(word) || folded(word).includes(folded(executable))) ||
    child.envPairs.some((pair) => !pair.startsWith('_=') && pair.endsWith(`=${executable}`));
  if (isNamed) child.setEnv(VARIABLE, encode({ ...stateToPassOn(), undecided: true }));
  translateVariables(child);
  return runsOthers;
}

/** @param {Child} child */
function translateVariables(child) {
  // Most programs never read the variable that holds a packed path, so they start even if nothing can be extracted.
  const translated = (/** @type {string} */ text) => attempt(() => translate(text)) ?? text;
  const folders = child.getEnv('PATH')?.split(path.delimiter) ?? [];
  const hasCommands = folders.some(isCommandFolder);
  if (hasCommands) child.setEnv('PATH', undefined);
  child.envPairs = child.envPairs.map(translated);
  if (!hasCommands) return;
  const searched = folders.flatMap((folder) => {
    if (!isCommandFolder(folder)) return translated(folder);
    const packed = mount.entryAt(folder);
    // Real files for these commands would be copies of all packages, whichever program starts.
    return packed ? [require('./launchers.js').forCommands(child, packed) ?? translated(folder), folder] : folder;
  });
  child.setEnv('PATH', Array.from(setOf(searched)).join(path.delimiter));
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
  if (node === 'none') require('./launchers.js').addNode(child, 'last', searchPath);
  else if (node === 'self' || isOurs) require('./launchers.js').addNode(child, 'first', searchPath);
}

/**
 * @param {Child} child
 * @param {string} program
 */
function useRealProgram(child, program) {
  const packed = mount.entryAt(program);
  const found = mount.locate(program);
  if (packed === undefined) return void (typeof found === 'string' && (child.file = found));
  const copy = realize(program, 'anything', true);
  // A program may go by the name that it is called by, which a link changes.
  child.file = mount.locatePacked(program, false) === packed ? copy : translate(program);
}

/**
 * @param {Child} child
 * @param {boolean} runsOthers
 */
function useRealFolder(child, runsOthers) {
  const { virtualFolder } = child;
  const reader = readerOf(`${child.args} ${child.cwd}`);
  const redirected = child.cwd && mount.locate(child.cwd);
  if (virtualFolder !== undefined) child.cwd = realize(virtualFolder, reader);
  else if (typeof redirected === 'string') child.cwd = redirected;
  // Most programs never look at their folder, so they start even if nothing can be copied there.
  else if (runsOthers && redirected === undefined && mount.isInApp(child.resolve('.')))
    child.cwd = attempt(() => realize(child.resolve('.'), reader)) ?? child.cwd;
}

/** @param {Child} child another program, or the app started anew */
module.exports = function adaptOtherProgram(child) {
  const program = child.which(child.file);
  const runsOthers = !leadsToSelf(program) && adaptCommand(child);
  if (program !== undefined) useRealProgram(child, program);
  useRealFolder(child, runsOthers && program !== undefined);
};
