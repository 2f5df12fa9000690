// Flags: --max-heap-size=16
// Skip: gc-stress (it builds a large string)

// Backtracking may use half as much memory as the heap. Beyond that it throws.
const ambiguous = /^(a|ab)*c/;
assertFalse(ambiguous.test('a'.repeat(100_000)));
assertThrows(() => ambiguous.test('a'.repeat(2_000_000)), RangeError);
assertTrue(ambiguous.test('abc'));
