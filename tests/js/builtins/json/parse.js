assertEquals([0, -0, -12, 1234567890, 1.5, 1e21, Infinity, true, null, '', [], {}], JSON.parse(' [0,-0,-12,1234567890,1.5,1E+21,1e999,true,null,"",[ ],{\n}]\r\n'));
assertEquals('"\\/\b\f\n\r\t\ud800é', JSON.parse(String.raw`"\"\\\/\b\f\n\r\t\uD800é"`));
for (const filler of ['x', '€']) {
  for (const length of [7, 8, 15, 16, 33]) assertEquals(filler.repeat(length) + '\n', JSON.parse(`"${filler.repeat(length)}\\n"`));
}

// Siblings share a map, and each way of differing from the last sibling is noticed.
const [first, second] = JSON.parse('[{"a":1,"b":2},{"a":3,"b":4}]');
assertTrue(%HaveSameMap(first, second));
const siblings = [{ a: 1, b: 2 }, { a: 1.5, b: 2 }, { a: 2, b: 'x' }, { a: {}, b: 2 }, { b: 1, a: 2 }, { b: 1 }, { b: 1, c: { b: 2 } }, { 0: 1, b: 2 }, {}];
assertEquals(siblings.map(Object.entries), JSON.parse(JSON.stringify(siblings)).map(Object.entries));
assertEquals([{ 'a\\b': 1 }, { 'a\b': 2 }], JSON.parse(String.raw`[{"a\\b":1},{"a\b":2}]`));
assertEquals([['a', 3], ['b', 2]], Object.entries(JSON.parse('{"a":1,"b":2,"a":3}')));
assertEquals(['__proto__'], Object.keys(JSON.parse('{"__proto__":null}')));
const [left, right] = JSON.parse('[{"x":0.5},{"x":0.5}]');
left.x += 1;
assertEquals(0.5, right.x);

const seen = [];
const revived = JSON.parse('{"a":[1.0,"x",7],"drop":0}', function (key, value, { source }) {
  seen.push([key, source]);
  if (key === '0') this[2] = 8;
  return key === 'drop' ? undefined : value;
});
assertEquals({ a: [1, 'x', 8] }, revived);
assertEquals([['0', '1.0'], ['1', '"x"'], ['2', undefined], ['a', undefined], ['drop', '0'], ['', undefined]], seen);

for (const [text, message] of [
  ['', 'Unexpected end of JSON input'],
  ['[1,]', `Unexpected token ']', "[1,]" is not valid JSON`],
  ['{"a":1,\n}', 'Expected double-quoted property name in JSON at position 8 (line 2 column 1)'],
  ['01', 'Unexpected number in JSON at position 1 (line 1 column 2)'],
  ['"\n"', 'Bad control character in string literal in JSON at position 1 (line 1 column 2)'],
  ['1 1', 'Unexpected non-whitespace character after JSON at position 2 (line 1 column 3)'],
  [undefined, '"undefined" is not valid JSON'],
]) {
  assertThrows(() => JSON.parse(text), SyntaxError, message);
}
