// Tables of results, in Markdown.

/** @param {number[]} values */
function median(values) {
  const sorted = [...values].sort((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** @param {number[]} values */
function geometricMean(values) {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}

/** @param {number} value */
function formatNumber(value) {
  if (Number.isNaN(value)) return 'failed';
  return value >= 100 ? Math.round(value).toLocaleString('en-US') : value.toPrecision(3);
}

/** @param {string[][]} rows The first is the heading. */
function layOut(rows) {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  const rule = widths.map((width, column) => (column === 0 ? '-'.repeat(width) : ':'.padStart(width, '-')));
  /** @param {string[]} row */
  const line = (row) =>
    row.map((cell, column) => (column === 0 ? cell.padEnd(widths[0]) : cell.padStart(widths[column])));
  return [rows[0], rule, ...rows.slice(1)].map((row) => `| ${line(row).join(' | ')} |`).join('\n');
}

/** Samples by row and engine. Shows each cell's median, and its ratio to the first engine's. */
export class Table {
  /** @type {Map<string, number[][]>} */
  #rows = new Map();
  #engines;

  /** @param {string[]} engines */
  constructor(engines) {
    this.#engines = engines;
  }

  /**
   * @param {string} row
   * @param {string} engine
   * @param {number} value
   */
  add(row, engine, value) {
    const cells = this.#rows.get(row) ?? this.#engines.map(() => /** @type {number[]} */ ([]));
    cells[this.#engines.indexOf(engine)].push(value);
    this.#rows.set(row, cells);
  }

  /**
   * @param {string} title
   * @param {string} [total] The label of a last row with the geometric mean of the others.
   */
  format(title, total) {
    const rows = [...this.#rows].map(([label, cells]) => ({ label, values: cells.map(median) }));
    if (total && rows.length > 1) {
      const means = this.#engines.map((_, column) => geometricMean(rows.map(({ values }) => values[column])));
      rows.push({ label: total, values: means });
    }
    const body = rows.map(({ label, values }) => [
      label,
      ...values.map((value, column) => {
        const ratio = value / values[0];
        return formatNumber(value) + (column > 0 && Number.isFinite(ratio) ? ` (${ratio.toFixed(2)}x)` : '');
      }),
    ]);
    return layOut([[title, ...this.#engines], ...body]);
  }
}
