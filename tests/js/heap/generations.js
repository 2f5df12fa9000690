// Skip: gc-stress (it counts collections)
// The stack pins what it points at, so these look at most of many objects, never at one.

const count = 100;
const create = () => Array.from({ length: count }, (_, index) => ({ index, child: null }));
const youngAmong = (objects) => objects.filter((object) => %InYoungGeneration(object)).length;

// A survivor is promoted at its second scavenge.
%CollectGarbage(0);
const objects = create();
assertEquals(count, youngAmong(objects));
%Scavenge();
assertEquals(count, youngAmong(objects));
%Scavenge();
assertTrue(youngAmong(objects) < count / 10);

// Only the write barrier tells the scavenger of these children.
function adopt(parent) {
  parent.child = { name: 'child ' + parent.index, list: [parent.index + 0.5] };
}
for (const parent of objects) adopt(parent);
assertEquals(count, youngAmong(objects.map((parent) => parent.child)));
for (let round = 0; round < 3; round++) {
  %Scavenge();
  for (let i = 0; i < 20; i++) create(); // Overwrites what was freed.
  for (const { index, child } of objects) assertEquals({ name: 'child ' + index, list: [index + 0.5] }, child);
}
assertFalse(%InYoungGeneration(1));
