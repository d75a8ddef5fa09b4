// Readies the home for this build, before anything reads it.
'use strict';

const { join } = require('node:path');
const attempt = require('../attempt.js');
const { pack } = require('../payload.js');
const disk = require('../disk/bindings.js');
const { statsOf, namesIn, isWritable } = require('../disk/files.js');
const { home, hidden, checkout, fileOf } = require('./layout.js');
const say = require('./say.js');
const tenantOf = require('./tenant.js');

const FORMAT = 2;
const { manifest } = host;
const app = manifest.package?.name ?? manifest.name;

function isCurrent() {
  const tenant = tenantOf(home.folder);
  return tenant?.format === FORMAT && tenant.build === pack.version && tenant.app === app;
}

/** @returns {boolean} whether a command's home is there now, and is this user's alone */
function makeCommandsHome() {
  return (
    require('./real-base.js').mayUse(home.folder) &&
    attempt(() => disk.mkdir(home.folder, 0o700, true) ?? true) !== undefined
  );
}

/** Whoever has emptied the folder, with the copy of package.json, wanted a fresh start and no deletions. */
function startAfreshIfEmptied() {
  if (namesIn(fileOf(checkout)).some((name) => name !== '.jpkg')) return;
  const record = require('./record.js');
  record.refresh();
  const row = record.rowAt(`${(manifest.server ?? manifest.package)?.checkout}/package.json`.replace(/^\//, ''));
  if (row && !row.isSpare && !record.isUnfinished(row))
    record.append(record.all().map((each) => record.restated(each, true)));
}

/** @returns {boolean} whether the home can be used */
module.exports = function open() {
  if (home.build === pack.version) return true;
  if (manifest.server === undefined && !makeCommandsHome()) return false;
  try {
    const mayBeSplit =
      manifest.server !== undefined &&
      [join(home.folder, manifest.name, '.jpkg'), join(hidden, 'joining')].some((sign) => statsOf(sign));
    if (!isCurrent() || mayBeSplit) require('./upgrade.js')({ app, build: pack.version, format: FORMAT }, isCurrent);
    startAfreshIfEmptied();
    const locked = home.isReadOnly
      ? undefined
      : [hidden, join(hidden, 'record.jsonl')].find((file) => statsOf(file) && !isWritable(file));
    if (locked) say(`can't change packed files until this user may write to ${locked}.`);
  } catch (/** @type {any} */ error) {
    const isSplit = require('./halves.js').pending() !== undefined;
    if (tenantOf(home.folder) !== undefined || isSplit || !home.isReadOnly)
      say(`can't bring ${home.folder} up to date, and will try again at its next start: ${error.message}`);
    // With half of its data out of sight, a server would start on empty files.
    if (isSplit) process.exit(1);
  }
  home.build = pack.version;
  return true;
};
