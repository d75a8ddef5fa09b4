// Each bundler, run as its own documentation says, with no configuration.
import fs from 'node:fs';
import path from 'node:path';
import { nodeMirror } from './mirror.mjs';
import { run } from './process.mjs';
import { KEPT, ROOT, installedPackages, jpkg, newFolder, node, write } from './workspace.mjs';

/** @typedef {import('./apps.mjs').App} App */

/**
 * `prepare` does what isn't timed, and gives the build.
 * @typedef {{ label: string, isOurs?: boolean, prepare: (app: App, output: string) => () => unknown }} Bundler
 */

/** @param {string} file */
const peer = (file) => path.join(installedPackages(path.join(ROOT, 'bench')), file);

/** The key of an earlier jpkg. */
export const EARLIER = 'earlier';

/**
 * @param {string} label
 * @param {string} [jvmOptions]
 * @param {string} [checkout]
 * @returns {Bundler}
 */
const jpkgWith = (label, jvmOptions, checkout) => ({
  label,
  isOurs: true,
  prepare: (app, output) => () =>
    jpkg(['build', app.folder, '--targets', node.target, '--output', output], jvmOptions, checkout),
});

/**
 * Adds the jpkg of a commit, and gives its key.
 * @param {string} commit
 */
export function addEarlier(commit) {
  const hash = run(['git', 'rev-parse', '--short', `${commit}^{commit}`], { cwd: ROOT }).trim();
  const checkout = path.join(KEPT, `jpkg-${hash}`);
  if (!fs.existsSync(checkout)) {
    const draft = newFolder('checkout');
    run(['git', 'archive', `--output=${draft}.tar`, hash], { cwd: ROOT });
    run(['tar', '--extract', `--file=${draft}.tar`], { cwd: draft });
    fs.renameSync(draft, checkout);
  }
  BUNDLERS[EARLIER] = jpkgWith(`jpkg at ${hash}`, undefined, checkout);
  return EARLIER;
}

/** @type {Record<string, Bundler>} */
export const BUNDLERS = {
  jpkg: jpkgWith('jpkg'),

  // A host that can't run its target ships no code cache.
  cross: jpkgWith('jpkg, cross-built', '-Dos.arch=aarch64'),

  pkg: {
    label: 'pkg --sea',
    prepare(app, output) {
      const pkg = peer('@yao-pkg/pkg/lib-es5/bin.js');
      const env = { ...process.env, HOME: homeWithPkgCache() };
      return () => run([node.binary, pkg, app.folder, '--sea', '--targets', node.target, '--output', output], { env });
    },
  },

  bun: {
    label: 'Bun',
    prepare(app, output) {
      const bun = peer('@oven/bun-linux-x64/bin/bun');
      const options = { cwd: newFolder('bun'), env: { ...process.env, DO_NOT_TRACK: '1' } };
      return () => run([bun, 'build', '--compile', app.entry, '--outfile', output], options);
    },
  },

  nub: {
    label: 'nub',
    prepare(app, output) {
      const nub = peer('@nubjs/nub-linux-x64/bin/nub');
      // Its install script would do this.
      for (const program of [nub, `${nub}-launcher-linux-x64`]) fs.chmodSync(program, 0o755);
      const env = { PATH: process.env.PATH, HOME: (nubHome ||= newFolder('nub-home')), NODEJS_ORG_MIRROR: nodeMirror() };
      return () => run([nub, 'compile', app.entry, '--target', node.version, '--out', output], { cwd: app.folder, env });
    },
  },

  sea: {
    label: 'Node SEA',
    prepare(app, output) {
      const cwd = newFolder('sea');
      const esbuild = peer('@esbuild/linux-x64/bin/esbuild');
      const postject = peer('postject/dist/cli.js');
      const config = { main: 'bundle.js', output: 'sea.blob', useCodeCache: true, disableExperimentalSEAWarning: true };
      write(path.join(cwd, 'sea.json'), JSON.stringify(config));
      return () => {
        run([esbuild, app.entry, '--bundle', '--platform=node', '--outfile=bundle.js'], { cwd });
        run([node.binary, '--experimental-sea-config', 'sea.json'], { cwd });
        fs.copyFileSync(node.binary, output);
        fs.chmodSync(output, 0o755);
        const fuse = ['--sentinel-fuse', 'NODE_SEA_FUSE_fce680ab2cc467b6e072b8b5df1996b2'];
        run([node.binary, postject, output, 'NODE_SEA_BLOB', 'sea.blob', ...fuse], { cwd });
      };
    },
  },
};

let nubHome = '';
let pkgHome = '';

/** A home in which pkg finds our Node, so that it downloads none. */
function homeWithPkgCache() {
  if (!pkgHome) {
    pkgHome = newFolder('pkg-home');
    const release = path.join(pkgHome, '.pkg-cache/sea', `node-v${node.version}-linux-x64`);
    for (const marker of ['/bin/node.ok', '.tar.gz', '.tar.gz.ok']) write(release + marker, '');
    fs.copyFileSync(node.binary, path.join(release, 'bin/node'));
  }
  return pkgHome;
}
