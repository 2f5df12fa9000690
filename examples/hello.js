// A little of the language, to see that the engine works:
//
//   ./dev run examples/hello.js

function* fibonacci() {
  for (let [a, b] = [0n, 1n]; ; [a, b] = [b, a + b]) yield a;
}

const words = 'the quick fox and the slow fox'.match(/\w+/g);

console.log('Hello from Inline6', version());
console.log(fibonacci().drop(100).take(2).toArray());
console.log(Map.groupBy(new Set(words), (word) => word.length));
setTimeout(async () => console.log(await Promise.all([1, Promise.resolve(2)])), 10);
