// invite <language> <guest>: fills in one of the templates that ship inside the executable.
import { readdir, readFile } from 'node:fs/promises';
import path from 'node:path';

const templates = path.join(import.meta.dirname, 'templates');
const languages = (await readdir(templates)).map((file) => path.parse(file).name).sort();
const [language = 'en', guest = 'friend'] = process.argv.slice(2);

if (languages.includes(language)) {
  const template = await readFile(path.join(templates, `${language}.txt`), 'utf8');
  process.stdout.write(template.replaceAll('{guest}', () => guest));
} else {
  console.error(`No template for "${language}". Choose from: ${languages.join(', ')}.`);
  process.exitCode = 1;
}
