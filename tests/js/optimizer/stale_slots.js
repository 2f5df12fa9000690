// Skip: gc-stress, deoptimized (it needs one optimized call, and counts collections)
// No dead slot of an optimized frame keeps what an earlier round of a loop has built. A stale word elsewhere may,
// so this looks at most rounds.
load('tests/js/optimizer/_tiers.js');

const rounds = 20;
let references = [];
let freed = 0;
function grow({ rows }, round, index) {
  if (index === 5 && round > 0) {
    gc();
    if (references[round - 1].deref() === undefined) freed++;
  }
  return { rows };
}
%NeverOptimizeFunction(grow);
function rebuild(all, count) {
  let table = null;
  for (let round = 0; all.length > 0; round++) {
    table = { rows: all.shift() };
    for (let index = 0; index < count; index++) table = grow(table, round, index);
  }
  return table;
}

testAsync(async () => {
  for (let run = 0; run < 3; run++) rebuild([[], []], 2);
  %OptimizeFunctionOnNextCall(rebuild);
  const all = Array.from({ length: rounds }, () => []);
  references = all.map((rows) => new WeakRef(rows));
  await new Promise(setTimeout); // A new WeakRef holds its target until the job ends.
  rebuild(all, 8);
  assertOptimized(rebuild);
  if (testChoosesTiers) assertTrue(freed > rounds / 2, `${freed} were freed`);
});
