// A bound that was too low would show only as one timeout in many thousands of generated programs.
import assert from 'node:assert/strict';
import test from 'node:test';
import * as efforts from '../fuzz/backtracking.mjs';

const some = efforts.repetition(efforts.character, 1, Infinity);

test('(.+)+ has a way for each cutting of the text', () => {
  assert.deepEqual(efforts.repetition(some, 1, Infinity).ways.slice(0, 6), [0, 1, 2, 4, 8, 16]);
});

test('only a pattern that backtracks much gets a shorter text, also if it does so in a lookahead', () => {
  const costly = efforts.repetition(efforts.choice([some, some, some]), 0, Infinity);
  assert.equal(efforts.affordableLength(efforts.sequence([some, some, some])), efforts.longestText);
  for (const pattern of [costly, efforts.lookaround(costly)])
    assert.ok(efforts.affordableLength(pattern) < efforts.longestText / 2);
});
