import { readFile } from 'node:fs/promises';

export async function loader({ params }) {
  const time = JSON.parse(await readFile('timetable.json', 'utf8'))[params.id];
  if (!time) throw new Response('No such train', { status: 404 });
  return { id: params.id, time };
}

export default function Train({ loaderData }) {
  return <h1>{`Train ${loaderData.id} leaves at ${loaderData.time}`}</h1>;
}
