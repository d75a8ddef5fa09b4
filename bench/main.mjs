import { parseArgs } from 'node:util';
import { APP_NAMES } from './apps.mjs';
import { BUNDLERS, EARLIER, addEarlier } from './bundlers.mjs';
import { writePage } from './page.mjs';
import { markdown, measuredPart } from './report.mjs';
import { build } from './sections/build.mjs';
import { compact } from './sections/compact.mjs';
import { home } from './sections/home.mjs';
import { jvm } from './sections/jvm.mjs';
import { asset, files, streams } from './sections/scale.mjs';
import { servers } from './sections/servers.mjs';
import { size } from './sections/size.mjs';
import { start } from './sections/start.mjs';
import { Stopwatch } from './stopwatch.mjs';

/** @type {Record<string, (plan: import('./findings.mjs').Plan) => import('./findings.mjs').Table[]>} */
const SECTIONS = { start, size, compact, build, files, asset, streams, servers, home, jvm };

const USAGE = `Usage: node bench/main.mjs [options]
With no options, measures everything and writes docs/performance.md.

  --sections  ${Object.keys(SECTIONS)}
  --apps      ${APP_NAMES}
  --bundlers  ${Object.keys(BUNDLERS)}
  --against COMMIT  add that commit's jpkg, which is printed and never written
  --runs N    a fixed number of rounds
  --cpu       user and system time in place of wall time, for a busy machine
  --write     write the page even so`;

/**
 * @param {string | undefined} list
 * @param {string[]} known
 */
function choose(list, known) {
  const chosen = list?.split(',') ?? known;
  const unknown = chosen.find((name) => !known.includes(name));
  if (unknown !== undefined) throw new Error(`"${unknown}" is none of ${known.join(', ')}`);
  return known.filter((name) => chosen.includes(name));
}

function main() {
  const { values } = parseArgs({
    options: {
      sections: { type: 'string' },
      apps: { type: 'string' },
      bundlers: { type: 'string' },
      against: { type: 'string' },
      runs: { type: 'string' },
      cpu: { type: 'boolean' },
      write: { type: 'boolean' },
      help: { type: 'boolean' },
    },
  });
  if (values.help) return console.log(USAGE);
  if (!/^[1-9]\d*$/.test(values.runs ?? '1')) throw new Error('--runs takes a positive number');

  const plan = {
    apps: choose(values.apps, APP_NAMES),
    bundlers: [...choose(values.bundlers, Object.keys(BUNDLERS)), ...(values.against ? [addEarlier(values.against)] : [])],
    stopwatch: new Stopwatch({ cpu: values.cpu, runs: Number(values.runs) || undefined }),
  };
  const tables = choose(values.sections, Object.keys(SECTIONS)).flatMap((name) => {
    const found = SECTIONS[name](plan);
    console.log(`${markdown(measuredPart(found))}\n`);
    return found;
  });
  if (values.write || Object.keys(values).length === 0) writePage(measuredPart(tables, EARLIER));
}

try {
  main();
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
