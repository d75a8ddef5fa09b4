import { appendFile, mkdir, readFile } from 'node:fs/promises';

export const GET = async () => new Response(await readFile('data/sightings.txt'));

export async function POST({ request }) {
  await mkdir('data', { recursive: true });
  await appendFile('data/sightings.txt', `${(await request.json()).bird}\n`);
  return new Response('Noted', { status: 201 });
}
