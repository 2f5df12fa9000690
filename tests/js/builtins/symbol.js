assertEquals([undefined, '', 'Symbol(1)'], [Symbol().description, Symbol('').description, Symbol(1).toString()]);
assertSame(Symbol.for(12), Symbol.for('1' + 2));
assertEquals(['12', undefined], [Symbol.for(12), Symbol.iterator].map(Symbol.keyFor));
assertSame(Symbol.split, Object(Symbol.split).valueOf());
assertThrows(() => new Symbol(), TypeError, 'Symbol is not a constructor');
