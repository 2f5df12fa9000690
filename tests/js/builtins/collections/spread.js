// An iterator that is spread sees what happened to its collection after the iterator was made.
const numbers = Array.from({ length: 300 }, (_, i) => i);

const grown = new Set([0, 1]);
const ofGrown = grown.keys();
for (const number of numbers) grown.add(number);
assertEquals(numbers, [...ofGrown]);

const refilled = new Map([[1, 'old']]);
const ofRefilled = refilled.values();
refilled.clear();
refilled.set(2, 'new');
assertEquals(['first', 'new'], ['first', ...ofRefilled]);
