// Flags: --gc-interval=211
// Large literals of constants are copied from a boilerplate. Each evaluation still gives an object of its own.
const range = (length, item) => Array.from({ length }, (_, i) => item(i));
const compile = (text) => new Function('x', `return ${text}`);

const items = {
  smis: (i) => `${i - 5}`,
  doubles: (i) => (i % 2 ? `${i}.5` : '-0'),
  anything: (i) => [`'s${i}'`, 'null', 'true', 'false', '1.5', '7'][i % 6],
  holes: (i) => (i % 7 === 3 ? '' : `${i}`),
  doublesAndHoles: (i) => (i % 7 === 3 ? '' : `${i}.25`),
};
const listOf = (texts) => {
  const list = new Array(texts.length);
  texts.forEach((text, i) => text && (list[i] = text[0] === "'" ? text.slice(1, -1) : JSON.parse(text)));
  return list;
};
for (const first of Object.values(items)) {
  for (const second of Object.values(items)) {
    const [start, end] = [range(70, first), range(66, second)];
    const make = compile(`[${start}, x, ${end}, ...[x], ${start},]`);
    for (const x of [1, 0.5, 'text']) {
      const array = make(x);
      const expected = listOf(start).concat(x, listOf(end), x, listOf(start));
      assertEquals(expected, array);
      assertEquals(Object.keys(expected), Object.keys(array));
      array.fill('changed');
    }
  }
}
assertTrue(%HasSmiElements(compile(`[${range(300, items.smis)}]`)()));
assertTrue(%HasDoubleElements(compile(`[${range(300, items.doubles)}]`)()));
assertFalse(%HasHoleyElements(compile(`[${range(300, items.anything)}]`)()));
assertEquals(69994, compile(`[${range(70000, items.smis)}]`)().at(-1));

for (const count of [65, 128, 129, 1030]) {
  for (const key of [(i) => `k${i}`, (i) => `${i}`, (i) => (i % 2 ? `${i * 5000}` : `k${i % 50}`)]) {
    const pairs = range(count, (i) => `"${key(i)}": ${i % 3 ? `${i}.5` : `"v${i}"`}`);
    const bare = pairs.map((pair) => pair.replace(/^"(\w+)"/, '$1'));
    for (const rest of ['', ', "last": []']) {
      const make = compile(`{${bare}${rest}}`);
      const expected = `{${pairs}${rest}}`;
      for (let run = 0; run < 4; run++) {
        const object = make();
        assertEquals(JSON.stringify(JSON.parse(expected)), JSON.stringify(object));
        object[key(1)] += 1;
        object[key(2)] = run < 2 ? 0.25 : {};
        object.added = run;
      }
    }
  }
}

// A literal defines its properties, whatever the prototype has.
const make = compile(`{${range(70, (i) => `p${i}: ${i}`)}, 3: 3}`);
for (const key of ['p5', 3]) Object.defineProperty(Object.prototype, key, { set: assertUnreachable, configurable: true });
const made = [make(), make(), make()];
for (const key of ['p5', 3]) delete Object.prototype[key];
for (const object of made) assertEquals([5, 3], [object.p5, object[3]]);
