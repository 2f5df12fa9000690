// Makes a failing program smaller. It knows brackets, separators and strings, and no grammar: a change that does
// not parse is one more that does not fail in the same way.

/** @typedef {{start: number, end: number, text: string}} Edit Replaces a range. */

const token = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|[()[\]{},;]/g;
const maxAttempts = 1500;
const maxSeconds = 120;

/**
 * The ways to simplify each statement, argument, element and bracket.
 * @param {string} source
 * @returns {Edit[]}
 */
function structuralEdits(source) {
  /** @type {Edit[]} */
  const edits = [];
  // For each open bracket: where it is, where its current item starts, and the brackets directly inside that.
  const open = [{ start: 0, item: 0, inner: /** @type {string[]} */ ([]) }];
  for (const { 0: text, index = 0 } of source.matchAll(token)) {
    const group = open[open.length - 1];
    if ('([{'.includes(text)) {
      open.push({ start: index, item: index + 1, inner: [] });
    } else if (',;)]}'.includes(text) && open.length > 1) {
      const isSeparator = ',;'.includes(text);
      const start = group.item;
      edits.push({ start, end: index + Number(isSeparator), text: '' });
      if (text !== ';' && text !== '}')
        edits.push(...['1', ...group.inner].map((simpler) => ({ start, end: index, text: simpler })));
      Object.assign(group, { item: index + 1, inner: [] });
      if (isSeparator) continue;
      open.pop();
      const outer = open[open.length - 1];
      const content = source.slice(group.start + 1, index);
      outer.inner.push(content);
      if (text === ')') edits.push({ start: group.start, end: index + 1, text: '1' });
      if (text !== '}' || !/^\s*(\n|\})/.test(source.slice(index + 1, index + 4))) continue;
      // A statement that ends with a block can go, or leave the contents of one of its blocks.
      for (const kept of ['', ...outer.inner]) edits.push({ start: outer.item, end: index + 1, text: kept });
      Object.assign(outer, { item: index + 1, inner: [] });
    }
  }
  return edits;
}

/**
 * The ways to drop a run of characters from each string in double quotes: a pattern, or a text to match.
 * @param {string} source
 * @returns {Edit[]}
 */
function stringEdits(source) {
  /** @type {Edit[]} */
  const edits = [];
  for (const { 0: text, index = 0 } of source.matchAll(token)) {
    for (const size of text[0] === '"' ? [16, 7, 5, 4, 3, 2, 1] : []) {
      for (let start = index + 1; start + size < index + text.length; start += Math.ceil(size / 4))
        edits.push({ start, end: start + size, text: '' });
    }
  }
  return edits;
}

/** @param {string} source */
function indent(source) {
  let depth = 0;
  const lines = source.split('\n').flatMap((line) => line.trim() || []);
  const indented = lines.map((line) => {
    if (line.startsWith('}')) depth = Math.max(depth - 1, 0);
    return '  '.repeat(line.endsWith('{') ? depth++ : depth) + line;
  });
  return `${indented.join('\n')}\n`;
}

/**
 * @param {string} source
 * @param {(source: string) => Promise<boolean>} stillFails
 */
export async function reduce(source, stillFails) {
  const deadline = Date.now() + maxSeconds * 1000;
  // An edit that has been refused is not tried again while the text around it is the same.
  const refused = new Set();
  /** @param {Edit} edit */
  const keyOf = ({ start, end, text }) => `${source.slice(Math.max(start - 12, 0), end + 4)}\0${text}`;
  /** @param {Edit} edit */
  const gainOf = ({ start, end, text }) => source.slice(start, end).trim().length - text.trim().length;

  for (
    let attempts = 0, lengthAtRetry = Infinity;
    attempts < maxAttempts && Date.now() < deadline;
    attempts++
  ) {
    const [best] = [...structuralEdits(source), ...stringEdits(source)]
      .filter((edit) => gainOf(edit) > 0 && !refused.has(keyOf(edit)))
      .sort((a, b) => gainOf(b) - gainOf(a));
    if (best === undefined) {
      // A declaration can go once its uses have.
      if (source.length > lengthAtRetry * 0.9) break;
      lengthAtRetry = source.length;
      refused.clear();
      continue;
    }
    const smaller = source.slice(0, best.start) + best.text + source.slice(best.end);
    if (await stillFails(smaller)) source = smaller;
    else refused.add(keyOf(best));
  }
  const tidy = indent(source);
  return (await stillFails(tidy)) ? tidy : source;
}
