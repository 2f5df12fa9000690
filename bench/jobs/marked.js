import { marked } from 'marked';

export function makeInput(random, size) {
  const span = () =>
    random.oneOf(
      () => random.sentence(),
      () => `${random.sentence()}, ${random.sentence()}.`,
      () => `**${random.sentence(3)}**`,
      () => `_${random.word()}_ & \`${random.word()}<T>()\``,
      () => `[${random.sentence(3)}](https://example.com/${random.word()})`,
    );
  const line = () => random.some(5, span).join(' ');
  const row = () => `| ${random.list(3, span).join(' | ')} |`;
  const block = () =>
    random.oneOf(
      () => `${'#'.repeat(1 + random.below(3))} ${random.sentence(5)}`,
      () => random.some(4, line).join('\n'),
      () => random.some(4, line).join('\n'),
      () => random.some(6, (index) => `${index % 3 === 2 ? '  ' : ''}- ${line()}`).join('\n'),
      () => `> ${line()}`,
      () => ['```js', ...random.some(6, () => random.sentence()), '```'].join('\n'),
      () => [row(), '|---|:-:|--:|', ...random.some(4, row)].join('\n'),
    );
  return random.list(size, () => random.list(40, block).join('\n\n'));
}

export const run = (pages) => pages.map((page) => marked.parse(page));
