'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const load = require('./load.js');

const COPY = "/it's a cache/app";
const top = {};
const world = {
  modules: {
    'mount.js': { root: '/snapshot/app', top, concerns: () => true, entryAt: () => top },
    'payload.js': {},
    'fs/ancestors.js': {},
    'native/extract.js': { extractForNativeCode: () => COPY },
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
  adaptCommandLine({ args, which: () => undefined }, 2);
  assert.equal(args[2], String.raw`cat '/it'\''s a cache/app'/a "/it's a cache/app/b" < '/it'\''s a cache/app/c'`);
});
