assertEquals(['az@[`{', 'AZ@[`{'], ['aZ@[`{'.toLowerCase(), 'aZ@[`{'.toUpperCase()]);
assertEquals('SS\u0178\u039c', 'ßÿµ'.toUpperCase());
assertEquals('οδος σ 𐐨', 'ΟΔΟΣ Σ 𐐀'.toLocaleLowerCase());

assertEquals(['a', 'a\n', '\ufeff a'], ['\ufeff a\n'.trim(), '\ufeff a\n'.trimStart(), '\ufeff a\n'.trimEnd()]);
assertSame(String.prototype.trimStart, String.prototype.trimLeft);

assertEquals(['12121a', 'a€', ' a', 'a'], ['a'.padStart(6, 12), 'a'.padEnd(2, '€$'), 'a'.padStart(2), 'a'.padEnd(5, '')]);
assertEquals(['ababab', '', ''], ['ab'.repeat(3), 'ab'.repeat(0), ''.repeat(2 ** 40)]);
assertThrows(() => 'a'.repeat(-1), RangeError, 'Invalid count value: -1');
assertThrows(() => 'ab'.repeat(2 ** 30), RangeError);

assertEquals(['e\u0301', 'é', '1\u20442'], ['é'.normalize('NFD'), 'e\u0301'.normalize(), '½'.normalize('NFKC')]);
assertThrows(() => 'a'.normalize('nfc'), RangeError);
assertEquals([-1, 0, 1], ['a'.localeCompare('B'), 'é'.localeCompare('e\u0301'), 'z'.localeCompare('é')]);

assertEquals([true, false], ['😀'.isWellFormed(), '\ude00\ud83d'.isWellFormed()]);
assertEquals('\ufffd😀\ufffd', '\ud83d😀\ude00'.toWellFormed());

assertEquals(['<b>a</b>', '<a href="&quot;">a</a>'], ['a'.bold(), 'a'.link('"')]);
