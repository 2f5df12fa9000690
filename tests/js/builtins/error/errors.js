assertEquals(['stack', 'message', 'cause'], Reflect.ownKeys(TypeError('text', { cause: undefined })));
assertEquals([1, 2], new AggregateError(new Set([1, 2])).errors);
assertEquals('SuppressedError: text', String(new SuppressedError(1, 2, 'text')));
assertEquals('text', Error.prototype.toString.call({ name: '', message: 'text' }));
assertSame(Error, Object.getPrototypeOf(URIError));
assertEquals([true, false], [new RangeError(), RangeError.prototype].map(Error.isError));
