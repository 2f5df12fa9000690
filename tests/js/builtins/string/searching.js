const text = 'one, two, €, two';
assertEquals([5, 13, -1, 16], [text.indexOf('two'), text.indexOf('two', 6), 'abc'.indexOf('€'), text.indexOf('', 99)]);
assertEquals([13, 5, 0, -1], [text.lastIndexOf('two', NaN), text.lastIndexOf('two', 12), text.lastIndexOf('o', -5), 'a'.lastIndexOf('ab', -1)]);
assertEquals([true, false], [text.includes('€'), text.includes('one', 1)]);
assertEquals([true, true, false], [text.startsWith('two', 5), text.endsWith('one', 3), 'a'.endsWith('ba')]);
assertThrows(() => text.includes(/a/), TypeError);

assertEquals(['one', 'two', '€', 'two'], text.split(', '));
assertEquals(['o', 'n'], text.split('', 2));
assertEquals([[''], [], ['xundefinedx'], []], [''.split(','), ''.split(''), 'xundefinedx'.split(), 'a'.split(undefined, 0)]);

assertEquals('a[b|a|b]b', 'abb'.replace('b', "[$&|$`|$']"));
assertEquals('a12', 'abb'.replaceAll('b', (_, index) => index));
assertEquals('-a-b-', 'ab'.replaceAll('', '-'));
assertEquals('_a', 'aaa'.replaceAll('aa', '_'));

assertEquals(['b'], 'ab'.match('[b]'));
assertEquals(1, 'ab'.search('b|c'));
assertEquals(['ab', 1], 'ab'.split({ [Symbol.split]: (...all) => all }, 1));
