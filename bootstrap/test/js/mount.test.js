'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { sandbox, uv } = require('../sandbox.js');

const files = {
  'main.js': '',
  'Café.txt': '',
  lib: { 'a.js': '', deep: { 'b.js': '' } },
  latest: '-> lib/deep',
  chain: '-> latest/b.js',
  dangling: '-> nowhere',
  loop: '-> loop',
  outside: '-> ../secret',
};

/** `at` tells what a path names: a packed entry's real path in brackets, or else `locate`'s own answer. */
function mounted(options) {
  const mount = sandbox({ files, ...options })('mount.js');
  const at = (...args) => {
    const found = mount.locate(...args);
    return typeof found === 'object' ? `[${mount.pathOf(found)}]` : found;
  };
  return { mount, at };
}

test('every spelling of a packed path names the same entry', () => {
  const { mount, at } = mounted();
  assert.equal(at('/snapshot/app/lib/a.js'), '[/snapshot/app/lib/a.js]');
  for (const spelling of [
    '/snapshot/app//lib/./a.js',
    '/snapshot/app/lib/deep/../a.js',
    '/snapshot/app/../app/lib/a.js',
    '/usr/../snapshot/app/lib/a.js',
    '../snapshot/app/lib/a.js',
  ])
    assert.equal(mount.locate(spelling), mount.locate('/snapshot/app/lib/a.js'), spelling);
  assert.equal(mount.locate('/snapshot/app/'), mount.top);
});

test('other paths are left to the disk', () => {
  const { at } = mounted();
  for (const file of ['', 'main.js', '/etc/hosts', '/snapshot/apple', '/snapshot/other/main.js', '/a/snapshot/app'])
    assert.equal(at(file), undefined, file);
  assert.equal(at('/snapshot/app/../../etc/hosts'), '/etc/hosts');
});

test('a packed place without an entry gives the error that a disk would', () => {
  const { at } = mounted();
  assert.equal(at('/snapshot/app/missing'), uv.UV_ENOENT);
  assert.equal(at('/snapshot/app/missing/../main.js'), uv.UV_ENOENT);
  assert.equal(at('/snapshot/app/MAIN.js'), uv.UV_ENOENT);
  assert.equal(at('/snapshot/app/main.js/'), uv.UV_ENOTDIR);
  assert.equal(at('/snapshot/app/main.js/x'), uv.UV_ENOTDIR);
});

test('links are followed, but never out of the app', () => {
  const { at } = mounted();
  assert.equal(at('/snapshot/app/chain'), '[/snapshot/app/lib/deep/b.js]');
  assert.equal(at('/snapshot/app/chain', false), '[/snapshot/app/chain]');
  assert.equal(at('/snapshot/app/latest/b.js', false), '[/snapshot/app/lib/deep/b.js]');
  assert.equal(at('/snapshot/app/latest/../a.js'), '[/snapshot/app/lib/a.js]');
  assert.equal(at('/snapshot/app/dangling'), uv.UV_ENOENT);
  assert.equal(at('/snapshot/app/outside'), uv.UV_ENOENT);
  assert.equal(at('/snapshot/app/loop'), uv.UV_ELOOP);
});

test('relative paths start at a packed working folder', () => {
  const { mount, at } = mounted({ cwd: '/snapshot/app/lib' });
  mount.cwd = '/snapshot/app/lib';
  assert.equal(at('a.js'), '[/snapshot/app/lib/a.js]');
  assert.equal(at('../../../etc/hosts'), '/etc/hosts');
  assert.equal(at('/etc/hosts'), undefined);
});

test('macOS ignores letter case and the form of accents', () => {
  const { at } = mounted({ platform: 'darwin' });
  assert.equal(at('/snapshot/app/LIB/A.JS'), '[/snapshot/app/lib/a.js]');
  assert.equal(at('/snapshot/app/cafe\u0301.txt'), '[/snapshot/app/Café.txt]');
});

test('Windows takes either slash, any case, any drive and the long prefix', () => {
  const { at } = mounted({ platform: 'win32', cwd: 'D:\\work' });
  for (const spelling of ['c:/SNAPSHOT/App/lib/A.js', '/snapshot/app/lib/a.js', '\\\\?\\C:\\snapshot\\app\\lib\\a.js'])
    assert.equal(at(spelling), '[C:\\snapshot\\app\\lib\\a.js]', spelling);
  assert.equal(at('C:\\snapshot\\app\\main.js\\x'), uv.UV_ENOENT);
});

test('an app with native code and no home lies in its cache folder, and not at /snapshot', () => {
  const { at } = mounted({ cache: '/cache/demo/0123' });
  assert.equal(at('/cache/demo/0123/app/main.js'), '[/cache/demo/0123/app/main.js]');
  assert.equal(at('/snapshot/app/main.js'), undefined);
});

test('a redirection goes before the backpack', () => {
  const { mount, at } = mounted();
  mount.redirect = (file) => (file.endsWith('a.js') ? '/etc/a.js' : undefined);
  assert.equal(at('/snapshot/app/lib/a.js'), '/etc/a.js');
  assert.equal(at('/snapshot/app/main.js'), '[/snapshot/app/main.js]');
});

test('a path given as bytes reads as its text', () => {
  const textOf = sandbox({})('fs/path-text.js');
  assert.equal(textOf(new TextEncoder().encode('x/café').subarray(2)), 'café');
});

test('a path of 8,000 segments is a missing file', () => {
  const { at } = mounted();
  assert.equal(at(`/snapshot/app${'/a'.repeat(8000)}`), uv.UV_ENOENT);
  assert.equal(at(`/snapshot/app${'/lib/..'.repeat(8000)}/main.js`), '[/snapshot/app/main.js]');
});
