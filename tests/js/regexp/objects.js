// Construction, accessors, and the result of exec.
for (const [source, flags, reason] of [
  ['(', '', 'Unterminated group'],
  ['a**', '', 'Nothing to repeat'],
  ['[b-a]', '', 'Range out of order in character class'],
  ['\\p{Nope}', 'u', 'Invalid property name'],
  ['(?<a>.)(?<a>.)', '', 'Duplicate capture group name'],
  ['(?ii:a)', '', 'Repeated flag in flag group'],
  ['[^\\q{ab}]', 'v', 'Negated character class may contain strings'],
]) {
  assertThrows(() => new RegExp(source, flags), SyntaxError, `Invalid regular expression: /${source}/${flags}: ${reason}`);
}
assertThrows(() => new RegExp('', 'gg'), SyntaxError, "Invalid flags supplied to RegExp constructor 'gg'");

assertEquals('/(?:)/', String(new RegExp()));
assertEquals('/\\/[/]\\n\\n/dgy', String(new RegExp('/[/]\n\\\n', 'ygd')));
assertEquals(undefined, RegExp.prototype.global);
const literal = () => /a/g;
assertFalse(literal() === literal());
const original = literal();
assertSame(original, RegExp(original));
assertEquals('i', new RegExp(original, 'i').flags);
assertEquals('\\x61\\.b\\x2d\\x20\\n', RegExp.escape('a.b- \n'));

const result = /(?<year>\d{4})(?<era> BC)?/d.exec('in 1999');
assertEquals(['0', '1', '2', 'index', 'input', 'groups', 'indices'].sort(), Object.keys(result).sort());
assertEquals({ year: '1999', era: undefined }, result.groups);
assertEquals(null, Object.getPrototypeOf(result.groups));
assertEquals([[3, 7], [3, 7], undefined], result.indices);
assertEquals([3, 7], result.indices.groups.year);
assertEquals({ n: 'a' }, /(?<n>a)|(?<n>b)/.exec('a').groups);

const sticky = /a/y;
assertEquals([true, true, false], [sticky.test('aab'), sticky.test('aab'), sticky.test('aab')]);
assertEquals(0, sticky.lastIndex);
sticky.lastIndex = { valueOf: () => 1 };
assertEquals(1, sticky.exec('ba').index);
assertThrows(() => Object.freeze(/a/g).exec('a'), TypeError);
assertTrue(Object.freeze(/a/).test('a'));

assertEquals(['B'], original.compile('b', 'i').exec('aB'));

/(b)(x)?(c)/.test('abcd');
/no/.test('match');
assertEquals(['b', '', 'c', '', 'c'], [RegExp.$1, RegExp.$2, RegExp.$3, RegExp.$4, RegExp.lastParen]);
assertEquals(['a', 'bc', 'd', 'abcd'], [RegExp.leftContext, RegExp.lastMatch, RegExp.rightContext, RegExp.input]);
RegExp.input = 1;
assertEquals(['1', 'b'], [RegExp.$_, RegExp.$1]);
