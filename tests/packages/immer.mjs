import { enableMapSet, enablePatches, produceWithPatches } from 'immer';
enableMapSet();
enablePatches();
const before = { list: [{ done: false }], tags: new Set(['a']), other: {} };
const [after, patches] = produceWithPatches(before, (draft) => {
  draft.list[0].done = true;
  draft.tags.add('b');
});
console.log(after.list, [...after.tags], patches, after.other === before.other, Object.isFrozen(after));
