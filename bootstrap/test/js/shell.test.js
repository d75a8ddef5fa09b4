'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const load = require('./load.js');

const COPY = "/it's a cache/app";
const top = { name: 'app' };
const world = {
  modules: {
    'mount.js': {
      root: '/snapshot/app',
      top,
      entryAt: () => top,
      pathOf: () => '/snapshot/app',
      shown: (file) => file,
      isBase: () => false,
      isInApp: () => false,
    },
    'payload.js': { pack: { version: 'f'.repeat(20) } },
    'native/outside.js': () => COPY,
  },
};
const { commandLineIndex, adaptCommandLine } = load('children/shell.js', world);
const { translate } = load('children/translate.js', world);

test("a shell's command line is found behind its flags, and behind programs that run a shell", () => {
  const found = (line) => commandLineIndex(line.split(' '));
  assert.equal(found('/bin/sh -c line'), 2);
  assert.equal(found('bash --norc -ec line name'), 3);
  assert.equal(found('env A=1 sh -c line'), 4);
  assert.equal(found('C:\\Windows\\CMD.EXE /d /s /c line'), 4);
  for (const line of ['sh script', 'sh -c', 'grep -c line', 'ssh host sh -c line', 'cmd /c word by word'])
    assert.equal(found(line), -1, line);
});

test('the root is translated where a path starts with it', () => {
  for (const text of ['@', '@/a', '--in=@/a', '-I@', 'a:@/b:@/c'])
    assert.equal(translate(text.replaceAll('@', '/snapshot/app')), text.replaceAll('@', COPY));
  assert.equal(translate('file:///snapshot/app/a'), "file:///it's%20a%20cache/app/a");
  for (const text of ['/snapshot/apple', '/snapshot/app.js', '/mnt/snapshot/app']) assert.equal(translate(text), text);
});

test('in a command line the copy is quoted to suit its place', () => {
  const args = ['sh', '-c', `cat /snapshot/app/a "/snapshot/app/b" < '/snapshot/app/c'`];
  assert.equal(
    adaptCommandLine(args, 2, (words) => words.map(() => 'translate'), translate),
    String.raw`cat '/it'\''s a cache/app'/a "/it's a cache/app/b" < '/it'\''s a cache/app/c'`,
  );
});

test('a word may stay or give way to others, while a redirection is always translated', () => {
  const fatesOf = (words) => words.map((word) => (word === 'old' ? ['new one', 'b'] : undefined));
  const adapted = (args) => adaptCommandLine(args, args.length - 1, fatesOf, (text) => text.toUpperCase());
  assert.equal(adapted(['sh', '-c', 'a "$(old c)" <in; # old']), `a "$('new one' 'b' c)" <IN; # old`);
  assert.equal(adapted(['cmd', '/s', '/c', '""old" a & c"']), '""new one" b a & c"');
});

test("the path of any version's copy leads back to the packed file", () => {
  const packedPath = load('children/copies.js', { ...world, manifest: { name: 'my.tool' } });
  const copy = '/my cache/my.tool/0123456789abcdef0123/app';
  for (const arg of ['@', '@/a.js', '--in=@/a', '--import=file://@/a%20b'])
    assert.equal(packedPath(arg.replace('@', copy)), arg.replace('@', '/snapshot/app'));
  for (const arg of [`${copy}le`, `.${copy}`, `/bin/cat ${copy}/a`, `/lib:${copy}`, copy.replace('my.', 'my-')])
    assert.equal(packedPath(arg), arg);
});
