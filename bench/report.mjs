// Findings as Markdown.

/** @typedef {import('./findings.mjs').Table} Table */

/**
 * Keeps the columns that this run has measured, and the tables that still compare something.
 * @param {Table[]} tables
 * @param {string} [unwanted] a column
 * @returns {Table[]}
 */
export function measuredPart(tables, unwanted) {
  return tables.flatMap((table) => {
    const columns = Object.entries(table.columns).filter(([key]) => key !== unwanted && table.rows.some(({ cells }) => key in cells));
    return columns.length > (table.isUsefulAlone ? 0 : 1) ? [{ ...table, columns: Object.fromEntries(columns) }] : [];
  });
}

/**
 * @param {Table[]} tables
 * @param {string} [chart] a link to show above the charted table
 */
export function markdown(tables, chart) {
  return tables
    .flatMap((table) => [`## ${table.title}`, table.charted && chart ? `![${table.title}](${chart})` : '', figures(table)])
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
