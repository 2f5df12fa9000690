// More things in turn than a cache of a fixed size may hold, and larger ones than it may accept.

for (const count of [1, 20, 60, 130, 600]) {
  cliff(`regexps-${count}`, 50_000, (size) => () => {
    let found = 0;
    for (let i = 0; i < size; i++)
      found += new RegExp(`\\bword${i % count}\\b`, 'gi').test('a line with word7 in it');
    return found;
  });
}

for (const count of [1, 5, 20]) {
  cliff(`unicode-regexps-${count}`, 30_000, (size) => () => {
    let found = 0;
    for (let i = 0; i < size; i++) found += new RegExp(`^word${i % count}\\p{L}*$`, 'iu').test('word0é');
    return found;
  });
}

for (const count of [20, 100, 500]) {
  cliff(`pattern-list-${count}`, 400_000, (size) => {
    const patterns = list(count, (index) => `\\bword${index}\\b`);
    return () => {
      let length = 0;
      for (let round = 0; round < size / count; round++) {
        for (const pattern of patterns)
          length += 'some text word7 here'.replace(new RegExp(pattern, 'gi'), '').length;
      }
      return length;
    };
  });
}

for (const count of [60, 70]) {
  cliff(`live-formatters-${count}`, 15_000, (size) => {
    const zones = Intl.supportedValuesOf('timeZone').slice(0, count);
    const formatters = zones.map((timeZone) => new Intl.DateTimeFormat('en-US', { timeZone }));
    for (const formatter of formatters) formatter.format(0);
    const noon = Date.UTC(2023, 5, 15, 12);
    return () => {
      let length = 0;
      for (let i = 0; i < size; i++) length += formatters[i % count].format(noon).length;
      return length;
    };
  });
}

for (const count of [10, 40, 100, 500]) {
  cliff(`same-eval-${count}`, 1000, (size) => {
    const functions = list(count, (index) => `function f${index}(a) { return a + ${index}; }`);
    const source = `(function () { ${functions.join('')} return f7(1); })()`;
    return () => {
      let total = 0;
      for (let i = 0; i < size; i++) total += (0, eval)(source);
      return total;
    };
  });
}

for (const count of [20, 200, 2000]) {
  cliff(`same-function-${count}`, 2000, (size) => {
    const lines = list(count, (index) => `a = (a * 3 + ${index}) % 1009;`);
    const source = `${lines.join('')} return a;`;
    return () => {
      let total = 0;
      for (let i = 0; i < size; i++) total += new Function('a', source)(i);
      return total;
    };
  });
}
