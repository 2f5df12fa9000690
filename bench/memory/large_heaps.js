// Large heaps: what things cost, and how long collections take.

const makers = {
  object: (index) => ({ x: index, y: index, next: null }),
  closure: (index) => () => index,
  // Of ten characters.
  string: (index) => String(index + 1e9),
};

// Each leaves `count` of its kind alive. What holds them counts too.
globalThis.keep = (kind, count) => {
  const thousands = (make) => Array.from({ length: count / 1000 }, make);
  if (kind === 'Map entry')
    return (globalThis.kept = thousands(() => new Map(Array.from({ length: 1000 }, (_, key) => [key, key]))));
  const lists = thousands(() => new Array(1000).fill(null));
  if (kind === 'array element') return (globalThis.kept = lists);
  let index = 0;
  for (const list of lists) for (let at = 0; at < list.length; at++) list[at] = makers[kind](index++);
  return (globalThis.kept = lists);
};

// A thousand records, which take 100 KB in Inline6.
function makeTable(number) {
  const table = new Array(1000);
  for (let row = 0; row < table.length; row++) {
    table[row] = {
      id: row,
      owner: { number, rank: row },
      scores: [row, number, row, number, row, number],
      next: null,
    };
  }
  return table;
}

const tablesInMegabyte = 10.5;

globalThis.measureGrowth = (megabytes) => {
  const start = performance.now();
  const tables = Array.from({ length: megabytes * tablesInMegabyte }, (_, number) => makeTable(number));
  const nanoseconds = ((performance.now() - start) * 1e3) / tables.length;
  reportMeasurement(`ns for each record, ${megabytes} MB live`, nanoseconds);
};

// Replaces one table at a time, amid short-lived garbage, until it has been through all of them four times.
globalThis.churn = (megabytes) => {
  const tables = Array.from({ length: megabytes * tablesInMegabyte }, (_, number) => makeTable(number));
  print('churn starts');
  let longest = 0;
  for (let step = 0, last = performance.now(); step < tables.length * 4; step++) {
    for (let round = 0; round < 4; round++) globalThis.garbage = makeTable(step);
    tables[(step * 7919) % tables.length] = makeTable(step);
    const now = performance.now();
    longest = Math.max(longest, now - last);
    last = now;
  }
  reportMeasurement('longest stall that the script saw, ms', longest);
};

// Keeps making new functions, shapes, regular expressions and keys, and gets each hot enough to be compiled.
globalThis.invent = (seconds) => {
  const recent = [];
  for (let number = 0, end = performance.now() + seconds * 1e3; performance.now() < end; number++) {
    const key = `key${number}`;
    const make = new Function('n', `return { ${key}: n, other${number % 97}: /^${key}+$/.test('${key}') };`);
    const read = new Function('object', `return object.${key};`);
    for (let call = number % 16 === 0 ? 20000 : 300; call > 0; call--) read(make(call));
    recent[number % 100] = {
      [key]: read,
      pattern: new RegExp(`${key}|${number}`).exec(key),
      symbol: Symbol(key),
    };
  }
};
