// Picking characters and parts out of strings, flat or not.
const joined = 'abcdefghij' + String(1234567890);
assertEquals(['a', '', '0', undefined], [joined.charAt(), joined.charAt(20), joined.at(-1), joined.at(-Infinity)]);
assertEquals([98, NaN], [joined.charCodeAt(1.9), joined.charCodeAt(2 ** 32)]);
assertEquals([0x1f600, 0xde00, undefined], [0, 1, 2].map((index) => '😀'.codePointAt(index)));
assertEquals(['89', '', 'bcdefghij1234567890'], [joined.slice(-3, -1), joined.slice(3, 1), joined.slice(1)]);
assertEquals(['bc', 'ab'], [joined.substring(3, 1), joined.substring(NaN, 2)]);
assertEquals(['89', '', '0'], [joined.substr(-3, 2), joined.substr(1, -1), joined.substr(19, Infinity)]);
assertEquals('1null2', String.prototype.concat.call(1, null, 2));
assertThrows(() => String.prototype.at.call(null), TypeError, 'String.prototype.at called on null or undefined');

assertEquals(['', 'Symbol(s)', 'undefined'], [String(), String(Symbol('s')), String(undefined)]);
assertEquals(['b', 2, 'ab'], [new String('ab')[1], new String('ab').length, new String('ab').valueOf()]);
assertThrows(() => new String(Symbol()), TypeError);
assertEquals('a€', String.fromCharCode(65536 + 97, 0x20ac));
assertEquals('a😀', String.fromCodePoint(97, 0x1f600));
assertThrows(() => String.fromCodePoint(1.5), RangeError, 'Invalid code point 1.5');
assertEquals('a\\n1b', String.raw`a\n${1}b`);

assertEquals(['a', '😀', '\ud800', '€'], [...'a😀\ud800€']);
const iterator = 'a'[Symbol.iterator]();
assertEquals({ value: 'a', done: false }, iterator.next());
assertEquals({ value: undefined, done: true }, iterator.next());
