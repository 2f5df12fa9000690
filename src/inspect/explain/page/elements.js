// Building blocks. Text from the report only ever becomes text nodes, so no script's source is read as markup.
/* exported html, svg, milliseconds, megabytes, groupBy, placeLink, legend, table */

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) element.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) {
    if (child) element.append(child);
  }
  return element;
}

function html(tag, attributes, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

function svg(tag, attributes, ...children) {
  return fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

function milliseconds(time) {
  return `${time.toFixed(time < 10 ? 1 : 0)} ms`;
}

function megabytes(bytes) {
  return `${(bytes / 2 ** 20).toFixed(bytes < 10 * 2 ** 20 ? 1 : 0)} MB`;
}

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    if (!groups.has(keyOf(item))) groups.set(keyOf(item), []);
    groups.get(keyOf(item)).push(item);
  }
  return groups;
}

function placeLink({ file, line, column, source }) {
  const name = file.slice(file.lastIndexOf('/') + 1);
  return html(
    'a',
    { class: 'place', href: `#line-${source}-${line}`, title: file },
    `${name}:${line}:${column}`,
  );
}

// Each entry is a label and a colour.
function legend(entries) {
  const item = ([label, color]) => html('span', {}, html('i', { style: `background: ${color}` }), label);
  return html('div', { class: 'legend' }, entries.map(item));
}

// Each column is a heading, a function from a row to its cell, and optionally a class.
function table(title, rows, columns) {
  const shownAtFirst = 8;
  if (rows.length === 0) return undefined;
  const render = (row) =>
    html(
      'tr',
      {},
      columns.map(([, cell, style]) => html('td', { class: style }, cell(row))),
    );
  const headings = html(
    'tr',
    {},
    columns.map(([heading, , style]) => html('th', { class: style }, heading)),
  );
  const body = html('table', {}, headings, rows.slice(0, shownAtFirst).map(render));
  const more = html('button', {}, `Show all ${rows.length}`);
  more.addEventListener('click', () => {
    body.append(...rows.slice(shownAtFirst).map(render));
    more.remove();
  });
  return html(
    'div',
    { class: 'card' },
    title && html('h3', {}, title),
    body,
    rows.length > shownAtFirst && more,
  );
}
