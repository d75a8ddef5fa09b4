import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { dish } from '@cafe/menu';
import Database from 'better-sqlite3';

export default async function menu(req, res) {
  const { engine } = new Database(':memory:').prepare("SELECT 'sqlite' AS engine").get();
  const receipt = await readFile(path.join(process.cwd(), 'uploads', `${req.query.receipt}.txt`), 'utf8').catch(() => null);
  res.json({ dish: dish(process.env.SEASON), engine, receipt });
}
