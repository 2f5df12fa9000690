// Every value is 32 bits: a 31-bit integer, or the offset of a cell in the heap.
//
//   ./dev run --allow-natives-syntax examples/tagged_values.js

for (const number of [1, 2 ** 30 - 1, 2 ** 30, 0.5]) {
  console.log(number, %IsSmi(number) ? 'fits in the word' : 'is boxed');
}

// Four words: the hidden class, the properties, the elements, and `a`, whose value is shifted left by one.
%DebugPrint({ a: 1 });
