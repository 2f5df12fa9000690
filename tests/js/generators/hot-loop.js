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
