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

  /** @param {string} [closer] what ends a substitution */
  function readCommands(closer) {
    /** @type {Word[]} */
    let command = [];
    commands.push(command);
    let isRedirection = false;
    while (at < line.length && line[at] !== closer) {
      // A here-document is somebody's text.
      if (line.startsWith('<<', at)) at = line.length;
      else if ('<>'.includes(line[at])) [isRedirection, at] = [true, at + (line[at + 1] === '&' ? 2 : 1)];
      else if (';&|()\n'.includes(line[at++])) commands.push((command = []));
      else if (!/\s/.test(line[at - 1])) {
        at--;
        command.push({ ...readWord(closer), isRedirection });
        isRedirection = false;
      }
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

module.exports = { scan, literal };
