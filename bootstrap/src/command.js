// An executable of several commands is the one whose name it was started under. This puts that one into the manifest.
'use strict';

const path = require('node:path');

/** For whoever can't choose the name that a program sees, such as a shim on Windows. */
const FLAG = '--jpkg-command=';
const USAGE_ERROR = 2;

const { manifest } = host;
const commands = /** @type {Command[]} */ (manifest.commands);

/** @param {string} program */
const nameOf = (program) =>
  process.platform === 'win32'
    ? path
        .basename(program)
        .toLowerCase()
        .replace(/\.exe$/, '')
    : path.basename(program);

/** @param {string} program */
function commandCalled(program) {
  const apps = [manifest.name, nameOf(process.execPath)];
  const namesOf = (/** @type {Command} */ { command, script }) =>
    script === undefined ? [command] : [command, ...apps.map((app) => `${app}-${script}`)];
  return commands.find((each) => namesOf(each).some((name) => nameOf(`${name}`) === nameOf(program)));
}

function commandFlagged() {
  if ((host.parentState !== undefined && !host.parentState.undecided) || !process.argv[2]?.startsWith(FLAG))
    return undefined;
  const name = process.argv.splice(2, 1)[0].slice(FLAG.length);
  // What a parent offered was meant for a child that runs `process.execPath`, and not for a shim.
  host.parentState = undefined;
  const found = commands.find(({ script }) => script === name) ?? commands.find(({ command }) => command === name);
  if (found !== undefined) return found;
  const known = commands.map(({ script, command }) => script ?? command).join(', ');
  process.stderr.write(`${manifest.name}: it has no command "${name}". Use one of: ${known}.\n`);
  return process.exit(USAGE_ERROR);
}

// A child that was started as `process.execPath` has lost the name, and inherits the command.
const chosen =
  commandFlagged() ??
  commands.find(({ command }) => command === host.parentState?.command) ??
  commandCalled(process.argv0);
Object.assign(manifest, chosen ?? commands[0]);
