// What --locales and xz take from a one-line app.
import path from 'node:path';
import { megabytes } from '../findings.mjs';
import { progress, run } from '../process.mjs';
import { jpkg, newFolder, node, remove, write } from '../workspace.mjs';

/** Each platform, with xz's filter for its machine code. */
const FILTERS = { 'linux-x64': '--x86', 'linux-arm64': '--arm64', 'win-x64': '--x86', 'macos-arm64': '--arm64' };

/** @returns {import('../findings.mjs').Table[]} */
export function size() {
  const rows = Object.entries(FILTERS).map(([label, filter]) => ({ label, cells: measure(label, filter) }));
  const columns = { node: 'Node', all: 'jpkg', en: '--locales en', xz: '--locales en, as tar.xz' };
  return [{ title: 'Size of hello on each platform', unit: 'MB', columns, rows }];
}

/**
 * @param {string} platform
 * @param {string} filter
 */
function measure(platform, filter) {
  progress(`Sizing hello for ${platform}`);
  const target = `node${node.version}-${platform}`;
  const cwd = newFolder('size');
  const [script, executable] = ['hello.js', 'hello.exe'].map((name) => path.join(cwd, name));
  write(script, "console.log('hello');\n");
  /** @param {string} locales */
  const build = (locales) => {
    jpkg(['build', script, '--targets', target, '--output', executable, '--locales', locales]);
    return megabytes(executable);
  };
  const stock = jpkg(['fetch', '--targets', target]).replace(/^[^/]*/, '').trim();
  const sizes = { node: megabytes(stock), all: build('all'), en: build('en') };
  run(['tar', '--create', '--file=hello.tar', 'hello.exe'], { cwd });
  run(['xz', filter, '--lzma2', 'hello.tar'], { cwd });
  const xz = megabytes(path.join(cwd, 'hello.tar.xz'));
  remove(cwd);
  return { ...sizes, xz };
}
