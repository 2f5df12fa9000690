// Flags: --max-heap-size=28
// Skip: gc-stress, deoptimized, baseline, jitless (it makes 16 MB of objects in one optimized call)
// Two of these tables do not fit, so no dead slot of the frame may keep the last one alive. A word that points
// into one by chance keeps only a row.
load('tests/js/optimizer/_tiers.js');

function grow({ rows }, index) {
  if (index % 500 === 0) rows.push([]);
  rows[rows.length - 1].push({ index, name: 'n' + (index & 7) });
  return { rows };
}
%NeverOptimizeFunction(grow);
function rebuild(rounds, count) {
  let table = null;
  for (let round = 0; round < rounds; round++) {
    table = { rows: [] };
    for (let index = 0; index < count; index++) table = grow(table, index);
  }
  return table.rows.length;
}
optimize(rebuild, 2, 2);
assertEquals(800, rebuild(4, 4e5));
