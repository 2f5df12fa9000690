// A pattern that is tried at one position is refused by its first unit alone, unless it can match without one.
const sticky = /b+/y;
sticky.lastIndex = 2;
assertSame(null, sticky.exec('abab'));
assertSame(0, sticky.lastIndex);
for (const pattern of [/^a*/, /^(?:a|)/, /^(?!a)./, /^[^a]/, /^B/i, /^(?=b)\w/, /^(a)?\1b/, /^a|b/])
  assertTrue(pattern.test('b'), String(pattern));
assertTrue(/^\u212a/iu.test('k'));
assertTrue(/^b/m.test('a\nb'));
assertTrue(/^ā/.test('ā'));
assertFalse(/^a/.test(''));
