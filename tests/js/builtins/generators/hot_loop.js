// Skip: gc-stress (it allocates too much)
// A function moves to a higher tier in the middle of a loop that suspends.
const count = 5000;
const numbers = Array.from({ length: count }, (_, i) => i);

function* delegating() {
  for (const n of numbers) yield* [n];
}
assertEquals(numbers, [...delegating()]);

async function* awaiting() {
  for (const n of numbers) yield await n;
}
testAsync(async () => {
  const seen = [];
  for await (const n of awaiting()) seen.push(n);
  assertEquals(numbers, seen);
});

// More live variables than generated code copies in line.
const names = Array.from({ length: 80 }, (_, i) => 'v' + i);
const wide = new delegating.constructor(...names, `for (let i = 0; i < ${count}; i++) yield ${names.join('+')}`);
for (const sum of wide(...names.keys())) assertEquals(3160, sum);
