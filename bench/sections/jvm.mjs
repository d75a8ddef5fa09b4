// A packaged JVM app against `java -jar`.
import fs from 'node:fs';
import path from 'node:path';
import { MB } from '../findings.mjs';
import { Installation } from '../installation.mjs';
import { progress, run } from '../process.mjs';
import { KEPT, ROOT, jpkg, newFolder, write } from '../workspace.mjs';

const H2_VERSION = '2.4.240';
const SUM_OF_1_TO_100 = 'exit code 0\n5050\n\n';

/**
 * @param {import('../findings.mjs').Plan} plan
 * @returns {import('../findings.mjs').Table[]}
 */
export function jvm({ stopwatch }) {
  progress('Building the JVM app');
  const jar = ledgerJar();
  const executable = path.join(newFolder('jvm'), 'ledger');
  jpkg(['build', jar, '--output', executable]);

  // The launcher needs the system's tar and gzip.
  const env = { PATH: process.env.PATH };
  const plain = new Installation(['java', '-jar', jar], {}, env);
  const packaged = new Installation([executable], {}, env);
  const trials = {
    java: () => plain.time(stopwatch, SUM_OF_1_TO_100),
    jpkg: () => packaged.time(stopwatch, SUM_OF_1_TO_100),
  };
  progress('Timing the JVM app');
  trials.java();
  const first = trials.jpkg();
  const times = stopwatch.interleaveStarts(trials, 10);

  const label = `H2 through JDBC, ${(fs.statSync(executable).size / MB).toFixed(0)} MB packaged`;
  const columns = { java: 'java -jar', first: 'jpkg, first start', jpkg: 'jpkg, later starts' };
  return [{ title: 'Run time of a JVM app', unit: 'ms', columns, rows: [{ label, cells: { ...times, first } }] }];
}

function ledgerJar() {
  const h2 = `h2-${H2_VERSION}.jar`;
  if (!fs.existsSync(path.join(KEPT, h2))) {
    const copy = 'org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy';
    run(['mvn', '-q', copy, `-Dartifact=com.h2database:h2:${H2_VERSION}`, `-DoutputDirectory=${KEPT}`], { cwd: KEPT });
  }
  const cwd = newFolder('ledger');
  fs.copyFileSync(path.join(KEPT, h2), path.join(cwd, h2));
  write(path.join(cwd, 'manifest'), `Main-Class: Ledger\nClass-Path: ${h2}\n`);
  run(['javac', '-d', '.', path.join(ROOT, 'bench/sections/Ledger.java')], { cwd });
  run(['jar', '--create', '--file=ledger.jar', '--manifest=manifest', 'Ledger.class'], { cwd });
  return path.join(cwd, 'ledger.jar');
}
