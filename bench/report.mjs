// Findings as Markdown.

/** @typedef {import('./findings.mjs').Table} Table */
/** @typedef {import('./findings.mjs').Goal} Goal */

/** Two figures closer than this are a draw. */
const NOISE = 1.03;

/**
 * Drops the columns that this run didn't measure.
 * @param {Table} table
 * @returns {Table}
 */
export function measuredPart(table) {
  const columns = Object.entries(table.columns).filter(([key]) => table.rows.some(({ cells }) => key in cells));
  return { ...table, columns: Object.fromEntries(columns) };
}

/**
 * @param {Table[]} tables
 * @param {Goal[]} goals
 * @param {string} [chart] a link to show above the charted table
 */
export function markdown(tables, goals, chart) {
  const goalRows = goals.map(({ what, ratio, limit }) => [what, ratio.toFixed(2), `${limit}`, ratio <= limit ? 'yes' : '**no**']);
  const missed = goals.filter(({ ratio, limit }) => ratio > limit);
  const lost = [
    ...missed.map(({ what, ratio, limit }) => `- A missed goal. ${what}: ${ratio.toFixed(3)}, not ${limit} or less.`),
    ...tables.flatMap(losses),
  ];
  return [
    ...tables.flatMap((table) => [`## ${table.title}`, table.charted && chart ? `![${table.title}](${chart})` : '', figures(table)]),
    ...(goals.length ? ['## Goals', grid(['goal', 'ratio', 'at most', 'met'], goalRows)] : []),
    '## Where jpkg loses',
    lost.join('\n') || 'Nowhere in these tables.',
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** @param {Table} table */
function figures({ columns, rows, unit }) {
  const keys = Object.keys(columns);
  const body = rows.map(({ label, cells }) => {
    const baseline = cells[keys[0]];
    const texts = keys.map((key, column) => {
      const cell = cells[key];
      if (typeof cell !== 'number') return cell ?? '';
      const amount = `${cell.toFixed(unit === 's' ? 2 : cell < 100 ? 1 : 0)} ${unit}`;
      return column > 0 && typeof baseline === 'number' ? `**${(cell / baseline).toFixed(2)}** (${amount})` : amount;
    });
    return [label, ...texts];
  });
  return grid(['', ...Object.values(columns)], body);
}

/**
 * A line for each rival that beats jpkg somewhere.
 * @param {Table} table
 */
function losses({ title, columns, rows, rivals = [] }) {
  return rivals.flatMap((rival) => {
    const lost = rows.flatMap(({ label, cells: { jpkg, [rival]: theirs } }) =>
      typeof jpkg === 'number' && typeof theirs === 'number' && jpkg / theirs > NOISE
        ? [`${label} (${(jpkg / theirs).toFixed(2)} times)`]
        : [],
    );
    return lost.length ? [`- ${title}, against ${columns[rival]}: ${lost.join(', ')}.`] : [];
  });
}

/**
 * @param {string[]} header
 * @param {string[][]} body
 */
function grid(header, body) {
  const widths = header.map((text, column) => Math.max(3, text.length, ...body.map((row) => row[column].length)));
  const rule = widths.map((width, column) => (column ? `${'-'.repeat(width - 1)}:` : '-'.repeat(width)));
  /** @param {string[]} row */
  const line = (row) => row.map((text, column) => (column ? text.padStart(widths[column]) : text.padEnd(widths[column])));
  return [header, rule, ...body].map((row) => `| ${line(row).join(' | ')} |`).join('\n');
}
