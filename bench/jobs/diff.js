import { applyPatch, createPatch, diffWords } from 'diff';

export function makeInput(random, size) {
  const reword = (line) => line.replace(/\w+/g, (word) => (random.below(4) === 0 ? random.word() : word));
  const edit = (line) => {
    if (random.below(4) !== 0) return [line];
    return random.oneOf(
      () => [],
      () => [line, random.sentence()],
      () => [reword(line)],
    );
  };
  return random.list(size, () => {
    const lines = random.list(300, () => random.sentence());
    return { before: lines.join('\n'), after: lines.flatMap(edit).join('\n') };
  });
}

export function run(revisions) {
  return revisions.map(({ before, after }) => {
    const patch = createPatch('notes.txt', before, after);
    const changes = diffWords(before.slice(0, 4000), after.slice(0, 4000));
    return { patch, applies: applyPatch(before, patch) === after, words: changes.map(({ count }) => count) };
  });
}
