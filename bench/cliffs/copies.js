// Operations that may copy what they could share, or do so again at each step of a loop.

for (const length of [250, 500, 1000, 1100, 2000, 4000]) {
  cliff(`array-literal-${length}`, 15_000, (size) => {
    const lookUp = new Function('index', `return [${list(length)}][index];`);
    return () => {
      let total = 0;
      for (let i = 0; i < size; i++) total += lookUp(i % length);
      return total;
    };
  });
}

for (const count of [120, 250, 1000, 2000]) {
  cliff(`object-literal-${count}`, 2000, (size) => {
    const properties = list(count, (index) => `key${index}: 'value${index}'`);
    const lookUp = new Function('key', `return { ${properties} }[key];`);
    return () => {
      let length = 0;
      for (let i = 0; i < size; i++) length += lookUp('key7').length;
      return length;
    };
  });
}

cliff('spread-index-keys', 20_000, (size) => {
  const table = { ...list(1000) };
  return () => {
    let total = 0;
    for (let i = 0; i < size; i++) total += keep({ ...table, 5: i })[5];
    return total;
  };
});

cliff('pad-to-grow', 100_000, (size) => () => {
  let text = '';
  for (let i = 0; i < size; i++) text = text.padEnd(text.length + 10);
  return text;
});

cliff('join-of-one', 100_000, (size) => () => {
  let text = '';
  for (let i = 0; i < size; i++) text = [text + 'abc'].join('');
  return text;
});

cliff('append-to-url', 5000, (size) => () => {
  const url = new URL('https://example.com/');
  for (let i = 0; i < size; i++) url.searchParams.append(`key${i}`, 'value');
  return url.href;
});
