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

/** @param {number[]} values Each engine's. */
function formatCells(values) {
  return values.map((value, column) => {
    const ratio = value / values[0];
    return formatNumber(value) + (column > 0 && Number.isFinite(ratio) ? ` (${ratio.toFixed(2)}x)` : '');
  });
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
  /** @type {Map<string, Set<string>>} */
  #groups = new Map();
  #engines;

  /** @param {string[]} engines */
  constructor(engines) {
    this.#engines = engines;
  }

  /**
   * @param {string} row
   * @param {string} engine
   * @param {number} value
   * @param {string[]} groups Those whose geometric mean the row counts toward.
   */
  add(row, engine, value, groups = []) {
    for (const group of groups) this.#groups.set(group, (this.#groups.get(group) ?? new Set()).add(row));
    const cells = this.#rows.get(row) ?? this.#engines.map(() => /** @type {number[]} */ ([]));
    cells[this.#engines.indexOf(engine)].push(value);
    this.#rows.set(row, cells);
  }

  /** @param {string} row */
  #medians(row) {
    return (this.#rows.get(row) ?? []).map(median);
  }

  /**
   * One row, to show while the others are being measured.
   * @param {string} row
   */
  formatRow(row) {
    const cells = formatCells(this.#medians(row)).map((cell, column) => `${this.#engines[column]} ${cell}`);
    return `${row}: ${cells.join(', ')}`;
  }

  /**
   * @param {string} title
   * @param {string} [total] The label of a last row with the geometric mean of the others.
   */
  format(title, total) {
    const labels = [...this.#rows.keys()];
    const groups = [...this.#groups].map(([name, members]) => ({
      label: `geometric mean, ${name}`,
      members,
    }));
    if (total) groups.push({ label: total, members: new Set(labels) });
    const means = groups
      .filter(({ members }) => members.size > 1)
      .map(({ label, members }) => {
        const rows = [...members].map((row) => this.#medians(row));
        return [
          label,
          ...formatCells(this.#engines.map((_, column) => geometricMean(rows.map((row) => row[column])))),
        ];
      });
    const body = labels.map((label) => [label, ...formatCells(this.#medians(label))]);
    return layOut([[title, ...this.#engines], ...body, ...means]);
  }
}
