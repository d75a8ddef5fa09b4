// Adapts a command line that a shell will run: this executable stands in for Node where Node is
// meant, and all other programs get extracted copies of packed paths.
'use strict';

const { scan, literal } = require('./shell-words.js');
const { marker, isSelf, standsInFor, needsBackpack } = require('./self.js');
const { translate } = require('./translate.js');
const { headOfScript, nodeShebangFlags } = require('./child.js');

/** @typedef {import('./child.js').Child} Child */
/** @typedef {import('./shell-words.js').Word} Word */

/** Words that may stand before a program's name. */
const PRELUDE =
  /^(\w+=.*|[!{]|@?call|exec|if|then|elif|else|while|until|do|env|command|nohup|nice|time|timeout|setsid|xargs|[\d.]+[smh]?)$/s;

/**
 * @param {Child} child
 * @returns {number} which argument is a shell's command line, or -1
 */
function commandLineIndex({ file, args }) {
  const isShell = /(^|[\\/])((ba|da|z|k|a)?sh|cmd)(\.exe)?$/i.test(file);
  const flag = isShell ? args.findIndex((arg, i) => i > 0 && /^(-[a-z]*c|\/c)$/i.test(arg)) : -1;
  return flag > 0 && flag + 1 < args.length ? flag + 1 : -1;
}

/**
 * @param {Child} child
 * @param {number} index
 */
function adaptCommandLine(child, index) {
  const isCmd = child.args[index - 1].startsWith('/');
  // With /s, cmd.exe takes the outer quotes off.
  const outer = isCmd && child.args.includes('/s') && /^".*"$/s.test(child.args[index]) ? '"' : '';
  const line = outer ? child.args[index].slice(1, -1) : child.args[index];
  const { commands, quotes } = scan(line, isCmd);
  const expand = (/** @type {string} */ text) =>
    text.replace(/\$\{(\w+)\}|\$(\w+)|%(\w+)%/g, (whole, ...[braced, bare, percent]) => {
      const name = braced ?? bare ?? percent;
      return (/^\d$/.test(name) ? child.args[index + 1 + Number(name)] : child.getEnv(name)) ?? whole;
    });

  /** @type {Map<number, { end: number, text: string }>} */
  const edits = new Map();
  for (const words of commands) {
    const operands = words.filter(({ isRedirection }) => !isRedirection);
    const [program, ...args] = operands.slice(
      Math.max(
        0,
        operands.findIndex(({ text }) => !PRELUDE.test(text)),
      ),
    );
    const asNode =
      program &&
      nodeInvocation(
        expand(program.text),
        args.map(({ text }) => expand(text)),
        child,
      );
    if (asNode)
      edits.set(program.start, { end: program.end, text: asNode.map((word) => literal(word, '', isCmd)).join(' ') });
    for (const { start, end, isRedirection } of words) {
      if (asNode && !isRedirection && start >= program.start) continue;
      // Only the word's own text: a substitution in it is a command of its own.
      const ownEnd = Math.min(end, ...commands.flat().map((word) => (word.start > start ? word.start : end)));
      edits.set(start, {
        end: ownEnd,
        text: translate(line.slice(start, ownEnd), (root, at) => literal(root, quotes[start + at], isCmd)),
      });
    }
  }
  let adapted = line;
  for (const [start, { end, text }] of [...edits].sort(([a], [b]) => b - a))
    adapted = adapted.slice(0, start) + text + adapted.slice(end);
  child.args[index] = outer + adapted + outer;
}

/**
 * @param {string} command
 * @param {string[]} args
 * @param {Child} child
 * @returns {string[] | undefined} what to write for the command, if it is to run in this executable
 */
function nodeInvocation(command, args, child) {
  if (isSelf(command)) return [process.execPath, marker({ undecided: true })];
  if (standsInFor(command, args, child)) return [process.execPath, marker({})];
  const program = child.which(command);
  const head = program === undefined ? '' : headOfScript(program);
  const flags = nodeShebangFlags(head);
  if (program === undefined || flags === undefined) {
    require('./node-on-path.js')(child, head);
    return undefined;
  }
  return needsBackpack([program, ...args], child) || child.lacksNode
    ? [process.execPath, marker({}), ...flags, program]
    : undefined;
}

module.exports = { commandLineIndex, adaptCommandLine };
