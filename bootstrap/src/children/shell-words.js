// Finds the simple commands in a shell's command line, well enough to tell a program from its arguments.
'use strict';

/**
 * @typedef {object} Word
 * @property {number} start
 * @property {number} end
 * @property {string} text without its quotes
 * @property {boolean} isRedirection
 */

/**
 * @param {string} line
 * @param {boolean} isCmd whether the shell is cmd.exe, which knows only double quotes
 * @returns {{ commands: Word[][], quotes: string[] }} `quotes` has the open quote, or '', at each character
 */
function scan(line, isCmd) {
  /** @type {Word[][]} */
  const commands = [];
  /** @type {string[]} */
  const quotes = [];
  let at = 0;
  /** @type {string[]} The last lines of the here-documents that start after this line. */
  const delimiters = [];

  /** @param {string} [closer] what ends a substitution */
  function readCommands(closer) {
    /** @type {Word[]} */
    let command = [];
    commands.push(command);
    let redirection = '';
    while (at < line.length && line[at] !== closer) {
      const char = line[at];
      if ('<>'.includes(char)) {
        redirection = /** @type {string[]} */ (/^(<<[-<]?|[<>]&?)/.exec(line.slice(at, at + 3)))[0];
        at += redirection.length;
      } else if (char === '#' && !isCmd) {
        readLine();
      } else if (/[\s;&|()]/.test(char)) {
        at++;
        if (';&|()\n'.includes(char)) commands.push((command = []));
        if (char === '\n') skipHereDocuments();
      } else if (line.startsWith('\\\n', at) && !isCmd) {
        at += 2;
      } else {
        const word = { ...readWord(closer), isRedirection: redirection !== '' };
        if (redirection === '<<' || redirection === '<<-') delimiters.push(word.text);
        command.push(word);
        redirection = '';
      }
    }
  }

  function readLine() {
    const start = at;
    while (at < line.length && line[at] !== '\n') at++;
    return line.slice(start, at);
  }

  function skipHereDocuments() {
    for (; delimiters.length > 0 && at < line.length; at++) {
      if (readLine().replace(/^\t+/, '') === delimiters[0]) delimiters.shift();
    }
  }

  /** @param {string} [closer] */
  function readWord(closer) {
    const start = at;
    let text = '';
    let quote = '';
    for (; at < line.length && (quote || !(/[\s;&|()<>]/.test(line[at]) || line[at] === closer)); at++) {
      const char = line[at];
      quotes[at] = quote;
      const expands = !isCmd && quote !== "'";
      if (char === quote) quote = '';
      else if (!quote && (char === '"' || (char === "'" && !isCmd))) quote = char;
      else if (expands && char === '\\') text += line[++at] ?? '';
      else if (expands && (char === '`' || line.startsWith('$(', at))) {
        at += char === '`' ? 1 : 2;
        readCommands(char === '`' ? '`' : ')');
      } else text += char;
    }
    return { start, end: at, text };
  }

  readCommands();
  return { commands: commands.filter((command) => command.length > 0), quotes };
}

/**
 * Makes text stand for itself in a command line.
 * @param {string} text
 * @param {string} quote the one that is open at that place
 * @param {boolean} isCmd
 */
function literal(text, quote, isCmd) {
  if (isCmd) return quote || /^[\w:\\./-]+$/.test(text) ? text : `"${text}"`;
  if (quote === '"') return text.replace(/["$`\\]/g, '\\$&');
  const inner = text.replaceAll("'", "'\\''");
  return quote ? inner : `'${inner}'`;
}

/** @param {string} text to be found by a regular expression */
const asPattern = (text) => text.replace(/\W/g, '\\$&');

module.exports = { scan, literal, asPattern };
