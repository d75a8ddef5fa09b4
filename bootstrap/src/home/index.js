// An app's home, as the mount sees it. Until a command's home exists, little else of this folder is loaded.
'use strict';

const attempt = require('../attempt.js');
const mount = require('../mount.js');
const { concerns, canonical, spell, spellings } = require('./layout.js');

const { existsSync } = host.internalBinding('fs');

/**
 * @param {HomePlace} place
 * @returns {Home}
 */
module.exports = function homeAt(place) {
  const overlay = () => require('./overlay.js');
  /** @type {boolean | undefined} Unknown while there is no such folder, which any process may make. */
  let isOpen;
  let hasLooked = false;

  function open() {
    if (isOpen !== undefined) return isOpen;
    isOpen = false;
    return (isOpen = require('./open.js')());
  }

  function exists() {
    if (isOpen !== undefined) return isOpen;
    const mayInherit = !hasLooked && host.manifest.relocated && host.parentState === undefined;
    hasLooked = true;
    return (
      Boolean(attempt(() => existsSync(place.folder) || (mayInherit && require('../native/leftovers.js').find()))) &&
      open()
    );
  }

  /** @type {Home['prepare']} */
  function prepare(file, change) {
    if (exists()) return overlay().prepare(file, change);
    const packed = mount.locatePacked(file, change.follow);
    const isFirstWrite =
      typeof packed === 'object' || (change.creates && canonical(mount.normalize(file)) !== undefined);
    return isFirstWrite && open() ? overlay().prepare(file, change) : packed;
  }

  if (host.manifest.server !== undefined) open();
  return {
    spellings,
    concerns,
    canonical,
    spell,
    exists,
    prepare,
    locate: (file, follow) => overlay().locate(file, follow),
    contentsOf: (file) => overlay().contentsOf(file),
    nearestOnDisk: (file) => (isOpen === false ? undefined : overlay().nearestOnDisk(file)),
    realize: (file, reader, runs) => (open() ? require('./outside.js')(file, reader, runs) : undefined),
    passOver: (script) => void ((hasLooked ? isOpen : exists()) && overlay().passOver(script)),
  };
};
