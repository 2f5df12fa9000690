testAsync(async () => {
  const counter = await import('./_counter.mjs');
  assertSame(counter, await eval('import("./_counter.mjs")'));
  assertEquals(42, (await import('./_data.json', { with: { type: 'json' } })).default.answer);

  // A module fails once, and gives everyone the same error.
  const error = await import('./_above_throws.mjs').catch((reason) => reason);
  assertEquals('late', error.message);
  assertSame(error, await import('./_throws.mjs').catch((reason) => reason));

  for (let turn = 0; turn < 2; turn++) {
    await assertRejects(
      import('./_absent.mjs'),
      SyntaxError,
      "The requested module './_counter.mjs' does not provide an export named 'absent'",
    );
  }
  await assertRejects(import('./_ambiguous.mjs'), SyntaxError, /conflicting star exports for name 'limit'/);
  await assertRejects(import('./_nowhere.mjs'));
  await assertRejects(import(Symbol()), TypeError);
  await assertRejects(import('./_counter.mjs', { with: { type: 'css' } }), TypeError);
});
