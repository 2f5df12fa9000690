// Output: text 1 -0 2n null undefined Symbol(s) [ "it's", 'a\nb' ]
// Output: it is 50% {"a":[1]} extra
// Output: {
// Output:   a: { b: { c: [Object] } },
// Output:   'not-a-word': [ [ [Array] ] ],
// Output:   c: [Getter]
// Output: }
// Output: Point { x: 1 } [Object: null prototype] {} [String: 's'] 1970-01-01T00:00:00.000Z /a/g
// Output: [Function: f] [AsyncFunction (anonymous)] [class A extends Array] [ 1, <2 empty items>, 4, key: 1 ]
// Output: Map(1) { {} => Set(1) { 1 } } Uint8Array(2) [ 0, 0 ] Promise { 1 } WeakSet { <items unknown> }
// Output: <ref *1> { name: 'circle', self: [Circular *1] }
// Output: [
// Output:    0,   7,  14,  21,  28,  35, 42,
// Output:   49,  56,  63,  70,  77,  84, 91,
// Output:   98, 105, 112, 119, 126, 133
// Output: ]
// Output: {
// Output:   first: 'aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa',
// Output:   second: 'bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb'
// Output: }
// Output: group
// Output:   default: 1
// Output: default: 2

console.log('text', 1, -0, 2n, null, undefined, Symbol('s'), ["it's", 'a\nb']);
console.log('%s is %d%% %j', 'it', '50', { a: [1] }, 'extra');
console.log({ a: { b: { c: { d: 1 } } }, 'not-a-word': [[[[1]]]], get c() { throw 1; } });
console.log(new (class Point { x = 1; #hidden; })(), Object.create(null), Object('s'), new Date(0), /a/g);
console.log(function f() {}, async () => {}, class A extends Array {}, Object.assign([1, , , 4], { key: 1 }));
console.log(new Map([[{}, new Set([1])]]), new Uint8Array(2), Promise.resolve(1), new WeakSet());
const circle = { name: 'circle' };
circle.self = circle;
console.log(circle);
console.log(Array.from({ length: 20 }, (_, i) => i * 7));
console.log({ first: 'a'.repeat(40), second: 'b'.repeat(40) });
console.group('group');
console.count();
console.groupEnd();
console.count();
