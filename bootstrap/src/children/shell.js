// Adapts a command line that a shell will run: this executable stands in for Node where Node is
// meant, and all other programs get extracted copies of packed paths.
'use strict';

const { scan, literal, asPattern } = require('./shell-words.js');
const { marker, isSelf, standIn, wrappedNodeIndex } = require('./self.js');
const { RUNNER, provideNode } = require('./node-on-path.js');
const { translate } = require('./translate.js');

/** @typedef {import('./child.js').Child} Child */
/** @typedef {import('./shell-words.js').Word} Word */

/** Words that may stand before a program's name. */
const PRELUDE =
  /^(\w+=.*|[!{]|@?call|exec|if|then|elif|else|while|until|do|env|command|nohup|nice|time|timeout|setsid|xargs|[\d.]+[smh]?)$/s;

/** This executable as the program of a command line that lies quoted inside another. */
const NESTED_SELF = new RegExp(
  `(?<=(^["']|[;&|(]|exec )[\\s"'\\\\]*)${asPattern(process.execPath)}(\\\\?["'])?(?=\\s)`,
  'g',
);

/**
 * @param {string[]} words a program and its arguments
 * @returns {number} which of them is a shell's command line, or -1
 */
function commandLineIndex(words) {
  // Behind any other program, such as ssh or docker, the shell may be another machine's.
  if (!RUNNER.test(words[0])) return -1;
  const shell = words.findIndex((word) => /(^|[\\/])((ba|da|z|k|a)?sh|cmd)(\.exe)?$/i.test(word));
  const flag = shell < 0 ? -1 : words.findIndex((word, i) => i > shell && /^(-[a-z]*c|\/c)$/i.test(word));
  // cmd.exe may be given a command word by word, like any program that runs another.
  const isWordByWord = words[flag]?.startsWith('/') && flag + 2 < words.length;
  return flag > 0 && flag + 1 < words.length && !isWordByWord ? flag + 1 : -1;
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
  /** @type {Map<string, string>} */
  const assigned = new Map();
  const expand = (/** @type {string} */ text) =>
    text.replace(/\$\{(\w+)\}|\$(\w+)|%(\w+)%/g, (whole, ...[braced, bare, percent]) => {
      const name = braced ?? bare ?? percent;
      return (
        (/^\d$/.test(name) ? child.args[index + 1 + Number(name)] : (assigned.get(name) ?? child.getEnv(name))) ?? whole
      );
    });

  const starts = commands.flat().map(({ start }) => start);
  /** @type {{ start: number, end: number, text: string }[]} */
  const edits = [];
  for (const words of commands) {
    const operands = words.filter(({ isRedirection }) => !isRedirection);
    const texts = operands.map(({ text }) => expand(text));
    for (const [, name, value] of texts.map((text) => /^(\w+)=(.*)/s.exec(text)).filter((match) => match !== null))
      assigned.set(name, value);
    const node = findNode(texts, child);
    const program = node && operands[node.at];
    const runsText = texts.some((text) => RUNNER.test(text));
    for (const { start, end, isRedirection } of words) {
      if (node && start === program?.start) {
        edits.push({ start, end, text: node.words.map((word) => literal(word, '', isCmd)).join(' ') });
      } else if (!program || start < program.start || isRedirection) {
        // Only the word's own text: a substitution in it is a command of its own.
        const ownEnd = starts.reduce((least, other) => (other > start && other < least ? other : least), end);
        const text = translate(line.slice(start, ownEnd), (root, at) => literal(root, quotes[start + at], isCmd));
        edits.push({
          start,
          end: ownEnd,
          text: runsText ? text.replace(NESTED_SELF, `$& ${marker({ undecided: true })}`) : text,
        });
      }
    }
  }
  const adapted = edits
    .sort((a, b) => b.start - a.start)
    .reduce((rest, { start, end, text }) => rest.slice(0, start) + text + rest.slice(end), line);
  child.args[index] = outer + adapted + outer;
}

/**
 * @param {string[]} texts the words of one command
 * @param {Child} child
 * @returns {{ at: number, words: string[] } | undefined} the word that is to run this executable, and what to write for it
 */
function findNode(texts, child) {
  const at = texts.findIndex((text) => !PRELUDE.test(text));
  if (at < 0) return undefined;
  const [command, ...args] = texts.slice(at);
  if (isSelf(command)) return { at, words: [process.execPath, marker({ undecided: true })] };
  const first = standIn(command, args, child);
  if (first !== undefined) return { at, words: [process.execPath, marker({}), ...first] };
  const wrapped = wrappedNodeIndex(texts.slice(at));
  if (wrapped > 0) return { at: at + wrapped, words: [process.execPath, marker({})] };
  // A flag in the program's place belongs to a word of the prelude, as in `xargs -n 1`.
  provideNode(texts.slice(command.startsWith('-') ? Math.max(0, at - 1) : at), child);
  return undefined;
}

module.exports = { commandLineIndex, adaptCommandLine };
