// Short results are copied, longer ones are linked, and short pieces are added to the last link.
const piece = (length, unit) => Array.from({ length }, (_, index) => String.fromCharCode(unit + (index % 20))).join('');
for (const unit of [0x61, 0x3b1]) {
  for (const length of [1, 3, 7, 8, 16, 17, 24, 25, 47, 48, 49]) {
    const pieces = [piece(50, 0x41), piece(length, unit), piece(length, 0x30), piece(length, unit), '', piece(2, 0x30)];
    const steps = [''];
    for (const next of pieces) steps.push(steps.at(-1) + next);
    // Later steps must not have changed earlier ones, nor flattening one any other.
    for (const index of [3, 6, 2, 4, 5, 1]) assertEquals(pieces.slice(0, index).join(''), steps[index]);
    assertEquals([pieces[1], pieces[2]].join(''), pieces[1] + pieces[2]);
  }
}

const rope = 'x'.repeat(40) + 'abcdefghij' + String(1234567890);
assertEquals(['0', 98, '89'], [rope.at(-1), rope.charCodeAt(41), rope.slice(-3, -1)]);

// A builder takes over the buffer of the last large one, even while another is at work.
const nested = JSON.stringify([{ toJSON: () => ['é'.repeat(20000), 'ā'].join().length }, 'b'.repeat(20000)]);
assertEquals(`[20002,"${'b'.repeat(20000)}"]`, nested);
