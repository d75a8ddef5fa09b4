// `node visit.cjs ORIGIN FOLDER` asks a server on this machine for the paths in FOLDER/paths.json, and for
// what those pages name. It leaves the answers in FOLDER, where Visitor.java reads them.
'use strict';

const fs = require('node:fs');
const path = require('node:path');
const { pipeline } = require('node:stream/promises');

const [origin, folder] = process.argv.slice(2);
const server = new URL(origin);
const MS_TO_ANSWER = 30_000;
const MOST_REDIRECTS = 10;
const LARGEST_PAGE = 16 << 20;

/** @type {Map<string, {head: string, body: string}>} by what each is the answer to */
const answers = new Map();

/**
 * The path on the server to which a reference leads. Another host's gives nothing.
 * @param {string} reference
 * @param {string} page
 */
function ownPath(reference, page) {
  if (!URL.canParse(reference, origin + page)) return undefined;
  const url = new URL(reference, origin + page);
  const isOwn = [server.hostname, 'localhost'].includes(url.hostname) && url.port === server.port;
  return isOwn ? url.pathname + url.search : undefined;
}

/**
 * @param {string} target
 * @param {string} body the file to fill
 * @returns {Promise<{status: string, type?: string, location?: string}>}
 */
async function get(target, body) {
  fs.writeFileSync(body, '');
  const client = server.protocol === 'https:' ? require('node:https') : require('node:http');
  // The server is our own child, and its certificate names another host.
  const options = { path: target, agent: false, rejectUnauthorized: false, signal: AbortSignal.timeout(MS_TO_ANSWER) };
  try {
    /** @type {import('node:http').IncomingMessage} */
    const response = await new Promise((resolve, reject) => client.get(origin, options, resolve).on('error', reject));
    const { 'content-type': type, location } = response.headers;
    if (type?.startsWith('text/event-stream')) response.destroy();
    else await pipeline(response, fs.createWriteStream(body));
    return { status: `${response.statusCode}`, type, location };
  } catch {
    return { status: 'no answer' };
  }
}

/** @param {string} html @returns {string[]} */
function namedByTags(html) {
  const tags = html.replace(/<!--.*?-->/gs, '').match(/<(script|img|link|source|video|audio)\b[^>]*>/gi) ?? [];
  return tags
    .filter((tag) => !/^<link/i.test(tag) || /\brel=["']?[^"'>]*(stylesheet|preload|icon|manifest)/i.test(tag))
    .flatMap((tag) => [...tag.matchAll(/\s(src|href|poster|srcset)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))/gi)])
    .flatMap(([, name, ...forms]) => {
      const value = forms.join('').replaceAll('&amp;', '&');
      return name.toLowerCase() === 'srcset' ? value.split(/,\s+/).map((each) => each.trim().split(/\s/)[0]) : value;
    });
}

/** @param {string} css */
const namedByStyles = (css) => [...css.matchAll(/(?:\burl\(\s*["']?|@import\s*["'])([^"')]+)/g)].map(([, url]) => url);

/** @param {string} script */
const namedByImports = (script) =>
  [...script.matchAll(/\b(?:from|import)\s*["'](\.{0,2}\/[^"']+)["']/g)].map(([, url]) => url);

/**
 * @param {string} target
 * @param {boolean} isPage whether the user asked for it; an asset that turns out to be a page leads no further
 */
async function visit(target, isPage, redirects = 0) {
  // An asset's query may hold the time, and then wouldn't pair it with that of another run.
  const name = isPage ? target : target.replace(/(?<=\.\w+)\?.*/, '');
  if (answers.has(name)) return;
  const body = path.join(folder, `${answers.size}`);
  const { status, type = '', location = '' } = await get(target, body);
  answers.set(name, { head: [status, type, location].filter(Boolean).join(' '), body });

  const next = status.startsWith('3') && redirects < MOST_REDIRECTS && ownPath(location, target);
  if (next) return visit(next, isPage, redirects + 1);
  const isHtml = isPage && type.includes('html');
  const isScript = type.includes('javascript');
  if (!(isHtml || isScript || type.includes('css')) || fs.statSync(body).size > LARGEST_PAGE) return;
  const text = fs.readFileSync(body, 'utf8');
  const base = ownPath(/<base\s[^>]*href=["']?([^"'\s>]+)/i.exec(text)?.[1] ?? '', target);
  const styles = isHtml ? (text.match(/<style\b.*?<\/style>/gis) ?? []).join('') : text;
  const references = isScript ? namedByImports(text) : [...namedByTags(text), ...namedByStyles(styles)];
  for (const reference of base ? references : []) {
    const asset = ownPath(reference, isScript ? target : `${base}`);
    if (asset) await visit(asset, false);
  }
}

async function main() {
  for (const page of JSON.parse(fs.readFileSync(path.join(folder, 'paths.json'), 'utf8'))) {
    await visit(`${ownPath(origin + page, '/')}`, true);
  }
  const all = [...answers].map(([name, answer]) => ({ name, ...answer }));
  fs.writeFileSync(path.join(folder, 'answers.json'), JSON.stringify(all));
}

main();
