// Tables of results, in Markdown.

const worstRowCount = 10;

/** @param {number[]} values */
function median(values) {
  const sorted = [...values].sort((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** @param {number[]} values */
function geometricMean(values) {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}

/**
 * @param {{gain: number}} first
 * @param {{gain: number}} second
 */
function byGain(first, second) {
  return first.gain - second.gain;
}

/** @param {number} value */
function formatNumber(value) {
  if (Number.isNaN(value)) return 'none';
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
   * The first engine's gain over the best of its rivals in each row: the means, and then the worst rows.
   * @param {string[]} rivals
   * @param {'higher' | 'lower'} better
   */
  formatGains(rivals, better) {
    const comparisons = [...this.#rows.keys()].flatMap((row) => {
      const figures = this.#medians(row);
      const gains = rivals.map((rival) => {
        const figure = figures[this.#engines.indexOf(rival)];
        const gain = better === 'higher' ? figures[0] / figure : figure / figures[0];
        return { row, own: figures[0], rival, figure, gain };
      });
      return gains
        .filter(({ gain }) => !Number.isNaN(gain))
        .sort(byGain)
        .slice(0, 1);
    });
    const means = this.#means('geometric mean').flatMap(({ label, members }) => {
      const gains = comparisons.filter(({ row }) => members.has(row)).map(({ gain }) => gain);
      return gains.length > 1 ? [[label, '', '', geometricMean(gains).toFixed(2)]] : [];
    });
    const worst = comparisons
      .sort(byGain)
      .slice(0, worstRowCount)
      .map(({ row, own, rival, figure, gain }) => [
        row,
        formatNumber(own),
        `${rival} ${formatNumber(figure)}`,
        gain.toFixed(2),
      ]);
    const heading = [`beside the best of ${rivals.join(', ')}`, this.#engines[0], 'best', 'gain'];
    return layOut([heading, ...means, ...worst]);
  }

  /**
   * The sets of rows that have a mean.
   * @param {string} [total] The label of one with all of them.
   */
  #means(total) {
    const groups = [...this.#groups].map(([name, members]) => ({
      label: `geometric mean, ${name}`,
      members,
    }));
    if (total) groups.push({ label: total, members: new Set(this.#rows.keys()) });
    return groups;
  }

  /**
   * @param {string} title
   * @param {string} [total] The label of a last row with the geometric mean of the others.
   */
  format(title, total) {
    const labels = [...this.#rows.keys()];
    const means = this.#means(total)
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
