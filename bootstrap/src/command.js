// An executable of several commands is the one whose name it was started under. This sets the manifest's entry.
'use strict';

const path = require('node:path');

/** For shims on Windows, which can't choose the name that a program sees. */
const FLAG = '--jpkg-command=';

const { manifest } = host;
const commands = new Map(manifest.commands);

/** @param {string} program */
function commandCalled(program) {
  const name = path.basename(program);
  if (process.platform !== 'win32') return commands.has(name) ? name : undefined;
  const stem = name.toLowerCase().replace(/\.exe$/, '');
  return [...commands.keys()].find((command) => command.toLowerCase() === stem);
}

function commandFlagged() {
  if (host.parentState !== undefined && !host.parentState.undecided) return undefined;
  const name = process.argv[2]?.startsWith(FLAG) ? process.argv[2].slice(FLAG.length) : '';
  if (!commands.has(name)) return undefined;
  process.argv.splice(2, 1);
  // What a parent offered was meant for a child that runs `process.execPath`, and not for a shim.
  host.parentState = undefined;
  return name;
}

// A child that was started as `process.execPath` has lost the name, and inherits the command.
const chosen = commandFlagged() ?? host.parentState?.command ?? commandCalled(process.argv0);
manifest.entry = commands.get(chosen ?? '') ?? manifest.entry;
manifest.command = chosen;
