'use strict';

const assert = require('node:assert/strict');
const { execFileSync } = require('node:child_process');
const { test } = require('node:test');
const { scan, literal } = require('../../src/children/shell-words.js');

const wordsOf = (line, isCmd = false) =>
  scan(line, isCmd).commands.map((words) =>
    words.map(({ text, isRedirection }) => (isRedirection ? `>${text}` : text)),
  );

test('commands end at operators, but not inside quotes', () => {
  assert.deepEqual(wordsOf(`a 'b; c' "d | e" f\\ g && h|i\nj`), [['a', 'b; c', 'd | e', 'f g'], ['h'], ['i'], ['j']]);
});

test('a substitution is a command of its own', () => {
  assert.deepEqual(wordsOf('a "$(b "c d")" `e` \'$(f)\''), [['a', '', '', '$(f)'], ['b', 'c d'], ['e']]);
});

test('redirections are marked, and here-documents and comments are left alone', () => {
  assert.deepEqual(wordsOf(`a <in >&2 <<'END' b\nit's\nEND\n# c's\nd \\\n e`), [
    ['a', '>in', '>2', '>END', 'b'],
    ['d', 'e'],
  ]);
});

test('cmd.exe has no single quotes and no backslash escapes', () => {
  assert.deepEqual(wordsOf(`"C:\\a b\\c.exe" it's & d`, true), [['C:\\a b\\c.exe', "it's"], ['d']]);
});

test('sh reads a literal back unchanged, in any quotes', () => {
  const alphabet = ` '"\\$\`;&|()<>*!#~\naü`;
  let seed = 1;
  const pick = () => alphabet[(seed = (seed * 48271) % 2147483647) % alphabet.length];
  const texts = Array.from({ length: 300 }, () => Array.from({ length: 8 }, pick).join(''));
  for (const quote of ['', '"', "'"]) {
    const words = texts.map((text) => quote + literal(text, quote, false) + quote);
    const printed = execFileSync('/bin/sh', ['-c', `printf '%s\\0' ${words.join(' ')}`], { encoding: 'utf8' });
    assert.deepEqual(printed.split('\0').slice(0, -1), texts);
    assert.deepEqual(wordsOf(words.join(' ')), [texts]);
  }
});
