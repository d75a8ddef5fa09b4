// Finds a shell's command line among a program's arguments, and changes its words without disturbing the rest.
'use strict';

const { scan, literal } = require('./shell-words.js');

const SHELL = /(^|[\\/])((ba|da|z|k|a)?sh|cmd)(\.exe)?$/i;
/** Behind any other program, such as ssh or docker, a shell may be another machine's. */
const WRAPPER = /(^|\/)(env|nice|nohup|time|timeout|setsid|stdbuf|flock|xargs|find)$/;

/**
 * @param {string[]} words a program and its arguments
 * @returns {number} which of them is a shell's command line, or -1
 */
function commandLineIndex(words) {
  const shell = words.findIndex((word) => SHELL.test(word));
  if (shell < 0 || (shell > 0 && !WRAPPER.test(words[0]))) return -1;
  const flag = words.findIndex((word, i) => i > shell && /^(-[a-z]*c|\/c)$/i.test(word));
  // cmd.exe may be given a command word by word, like any program that runs another.
  const isWordByWord = words[flag]?.startsWith('/') && flag + 2 < words.length;
  return flag > 0 && flag + 1 < words.length && !isWordByWord ? flag + 1 : -1;
}

/**
 * What becomes of a word: it stays (`undefined`), gives way to other words, or has its packed paths translated.
 * @typedef {undefined | string[] | 'translate'} Fate
 */

/**
 * @param {string[]} args a shell's
 * @param {number} index of its command line
 * @param {(words: string[]) => Fate[]} fatesOf one command's words, without their quotes
 * @param {(text: string, quote: (path: string, at: number) => string) => string} translate
 */
function adaptCommandLine(args, index, fatesOf, translate) {
  const isCmd = args[index - 1].startsWith('/');
  // With /s, cmd.exe takes the outer quotes off.
  const outer = isCmd && args.includes('/s') && /^".*"$/s.test(args[index]) ? '"' : '';
  let line = outer ? args[index].slice(1, -1) : args[index];
  const { commands, quotes } = scan(line, isCmd);
  const words = commands.flatMap((command) => {
    const operands = command.filter(({ isRedirection }) => !isRedirection);
    const fates = fatesOf(operands.map(({ text }) => text));
    return command.map((word) => ({ ...word, fate: word.isRedirection ? 'translate' : fates[operands.indexOf(word)] }));
  });
  let next = line.length;
  for (const { start, fate, ...word } of words.sort((a, b) => b.start - a.start)) {
    // Only the word's own text: a substitution in it is a command of its own.
    const end = Math.min(word.end, next);
    next = start;
    if (fate === undefined) continue;
    const text = Array.isArray(fate)
      ? fate.map((other) => literal(other, '', isCmd)).join(' ')
      : translate(line.slice(start, end), (path, at) => literal(path, quotes[start + at], isCmd));
    line = line.slice(0, start) + text + line.slice(end);
  }
  return outer + line + outer;
}

module.exports = { commandLineIndex, adaptCommandLine };
