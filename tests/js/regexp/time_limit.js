// Flags: --timeout=0.2
// Exit: 3

// A match that would take years ends at the time limit, in a way that cannot be caught.
try {
  /^(a|a)*b/.test('a'.repeat(100));
} catch {
  assertUnreachable();
}
