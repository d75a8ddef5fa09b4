'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { sandbox } = require('../sandbox.js');

/** Sorts folders on a made-up machine, so that no test has to start a server in a real one. */
function check({ platform, env, texts = {}, links = {} }, shared, free) {
  const whyShared = sandbox({
    platform,
    env,
    modules: {
      'node:os': { userInfo: () => ({ homedir: '' }) },
      'disk/files.js': {
        realPath: (file) => links[file] ?? file,
        readText: (file) => texts[file],
        statsOf: (file) => ({ mode: file.endsWith('drop') ? 0o41777 : 0o40755 }),
      },
    },
  })('home/shared.js');
  assert.deepEqual([...shared, ...free].filter((folder) => whyShared(folder)), shared);
}

test('on Linux the folders themselves are shared, and not those below them', () => {
  const machine = {
    platform: 'linux',
    env: { HOME: '/people/ann', SUDO_USER: 'bo' },
    texts: { '/people/ann/.config/user-dirs.dirs': 'XDG_DESKTOP_DIR="$HOME/Schreibtisch"\n' },
    links: { '/people/ann/Downloads': '/mnt/big/in', '/sites/root': '/var/www' },
  };
  const system = ['/', '/srv', '/opt', '/tmp', '/var/www', '/sites/root', '/usr/bin', '/usr/local/bin', '/data/drop'];
  const user = ['/people', '/people/ann', '/people/ann/Documents', '/people/ann/Schreibtisch', '/mnt/big/in', '/home/bo'];
  const free = ['/app', '/data', '/srv/shop', '/var/www/shop', '/usr/src/app', '/var/lib/shop', '/people/ann/shop'];
  check(machine, [...system, ...user], [...free, '/people/ann/Desktop/shop', '/people/annex', '/tmp/shop']);
});

test('on macOS', () => {
  const shared = ['/Applications', '/private/tmp', '/opt/homebrew/bin', '/Users', '/Users/ann/Desktop'];
  check({ platform: 'darwin', env: { HOME: '/Users/ann' } }, shared, ['/Users/ann/Sites', '/Applications/Shop']);
});

test('on Windows', () => {
  const env = { USERPROFILE: 'C:\\Users\\Ann', TEMP: 'D:\\scratch' };
  const system = ['C:\\', 'D:\\', 'c:\\windows\\system32', 'C:\\Program Files (x86)', 'D:\\Scratch', '\\\\nas\\all\\'];
  const user = ['C:\\Users', 'C:\\users\\ann', 'C:\\Users\\Ann\\OneDrive - Firm\\Desktop', 'C:\\Users\\Ann\\Downloads'];
  check({ platform: 'win32', env }, [...system, ...user], ['C:\\shop', 'C:\\Program Files\\Shop', 'D:\\drop']);
});
