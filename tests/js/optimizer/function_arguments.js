// `f.arguments` shows the latest running call of a sloppy function, in every tier.
load('tests/js/optimizer/_tiers.js');

function read(f) {
  return f.arguments;
}
%NeverOptimizeFunction(read);

function outer(a, b) {
  return [...read(outer)];
}
assertEquals([1, 'b', 'extra'], optimize(outer, 1, 'b', 'extra'));
assertEquals([2.5], outer(2.5));
assertEquals([], outer());
assertSame(null, outer.arguments);
assertSame(null, read(outer));

function inlines(x) {
  return outer(x + 0.5, 'b', x * 2);
}
assertEquals([1.5, 'b', 2], optimize(inlines, 1));

// A parameter shows its present value, and the result aliases nothing.
function assigns(a) {
  a = 'new';
  const shown = read(assigns);
  const first = shown[0];
  shown[0] = 'other';
  return [first, a, shown.callee === assigns, shown === read(assigns)];
}
assertEquals(['new', 'new', true, false], optimize(assigns, 'old'));

function recurses(depth) {
  return depth === 0 ? read(recurses)[0] : [recurses(depth - 1), read(recurses)[0]];
}
assertEquals([[0, 1], 2], optimize(recurses, 2));

function loops(a) {
  for (let i = 0; i < 5; i++) if (i === 2) %OptimizeOsr();
  return [...read(loops)];
}
assertEquals([1, 2, 3], loops(1, 2, 3));

// An object that optimized code had done without is the same one afterwards.
let changes = false;
function change() {
  if (changes) takesPoint.arguments[0].x = 7;
}
%NeverOptimizeFunction(change);
function takesPoint(point) {
  change();
  return point.x;
}
function makesPoint(x) {
  const point = { x };
  point.x = x + 1;
  return takesPoint(point);
}
assertEquals(2, optimize(makesPoint, 1));
changes = true;
assertEquals(7, makesPoint(1));

assertThrows(() => (() => {}).arguments, TypeError);
assertThrows(() => read(function () { 'use strict'; }), TypeError);
