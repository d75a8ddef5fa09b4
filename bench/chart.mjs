// A table as an SVG bar chart.

const WIDTH = 760;
const LEFT = 170;
const RIGHT = 210;
const TOP = 48;
const BAR = 15;
const GAP = 14;

/**
 * One group of bars for each row, as ratios to its first column.
 * @param {import('./findings.mjs').Table} table
 */
export function chart({ title, columns, rows }) {
  const [baseline, ...keys] = Object.keys(columns);
  const groups = rows.map(({ label, cells }) => ({
    label,
    values: keys.map((key) => (typeof cells[key] === 'number' ? cells[key] / Number(cells[baseline]) : cells[key])),
  }));
  const longest = Math.max(1, ...groups.flatMap(({ values }) => values.filter((value) => typeof value === 'number')));
  /** @param {number} ratio */
  const length = (ratio) => Math.round((ratio / longest) * (WIDTH - LEFT - RIGHT));
  const groupHeight = keys.length * BAR + GAP;
  const height = TOP + groups.length * groupHeight;

  const shapes = groups.flatMap(({ label, values }, group) => {
    const top = TOP + group * groupHeight;
    const bars = values.map((value, index) => {
      const y = top + index * BAR;
      const name = columns[keys[index]];
      if (typeof value !== 'number') return text(LEFT + 4, y + 11, `${name}: ${value}`, 'fill="#8c959f"');
      const ours = keys[index] === 'jpkg';
      const bar = `<rect x="${LEFT}" y="${y}" width="${length(value)}" height="${BAR - 2}" fill="${ours ? '#0969da' : '#c4ccd4'}"/>`;
      return bar + text(LEFT + length(value) + 4, y + 11, `${value.toFixed(2)} ${name}`, ours ? 'font-weight="bold"' : '');
    });
    return [text(LEFT - 10, top + 11, label, 'text-anchor="end" font-size="13"'), ...bars];
  });
  const one = LEFT + length(1);
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" font-family="sans-serif" font-size="11" fill="#1f2328">
<rect width="100%" height="100%" fill="#ffffff"/>
${text(12, 20, `${title} as a ratio to plain ${columns[baseline]}; shorter is better`, 'font-size="14" font-weight="bold"')}
${text(one, TOP - 8, `${columns[baseline]} = 1`, 'text-anchor="middle"')}
<line x1="${one}" x2="${one}" y1="${TOP - 4}" y2="${height - GAP / 2}" stroke="#afb8c1" stroke-dasharray="3 3"/>
${shapes.join('\n')}
</svg>
`;
}

/**
 * @param {number} x
 * @param {number} y
 * @param {string} content
 * @param {string} attributes
 */
function text(x, y, content, attributes) {
  return `<text x="${x}" y="${y}" ${attributes}>${content}</text>`;
}
