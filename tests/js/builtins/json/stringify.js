const stringify = JSON.stringify;
assertEquals('[0,1.5,null,null,null,null,true,"x",2]', stringify([-0, 1.5, NaN, undefined, , Symbol(), Object(true), Object('x'), Object(2)]));
assertEquals('{"1":1,"b":2}', stringify({ b: 2, 1: 1, f() {}, [Symbol()]: 1, u: undefined }));
assertEquals(undefined, stringify(() => {}));
assertEquals(String.raw`"\"\\\n\u0001/😀\ud800 and then some more\udc00"`, stringify('"\\\n\x01/😀\ud800 and then some more\udc00'));
assertEquals('{\n  "a": [\n    1,\n    {}\n  ],\n  "b": []\n}', stringify({ a: [1, { u: undefined }], b: [] }, null, 2));
assertEquals('[\n01234567891\n]', stringify([1], null, '0123456789ab'));
assertEquals('{"b":2,"1":3}', stringify({ a: 1, b: 2, 1: 3 }, ['b', 1, 'b', {}]));
assertEquals('{"a":"a1"}', stringify({ a: 1 }, (key, value) => (key ? key + value : value)));
assertEquals('[[1],{"a":1}]', stringify([new Proxy([1], {}), new Proxy({ a: 1 }, {})]));
assertEquals('{"n":12345678901234567890}', stringify({ n: JSON.rawJSON('12345678901234567890') }));
for (const text of ['', ' 1', '1\n', '{}']) assertThrows(() => JSON.rawJSON(text), SyntaxError);
assertThrows(() => stringify(1n), TypeError);

// Script that changes the object, or adds a toJSON, while it is being written.
assertEquals('{"a":1,"c":5}', stringify({ get a() { delete this.b; this.c = 5; this.d = 6; return 1; }, b: 2, c: 3 }));
class Point {}
const addMethod = { toJSON: () => void (Point.prototype.toJSON = (key) => key) };
assertEquals('[{},null,"2"]', stringify([new Point(), addMethod, new Point()]));

const circle = { list: [{}] };
circle.list[0].back = circle;
assertThrows(() => stringify(circle), TypeError, `Converting circular structure to JSON
    --> starting at object with constructor 'Object'
    |     property 'list' -> object with constructor 'Array'
    |     index 0 -> object with constructor 'Object'
    --- property 'back' closes the circle`);
const shared = {};
assertEquals('[{},{}]', stringify([shared, shared]));
