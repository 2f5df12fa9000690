import postcss from 'postcss';

export function makeInput(random, size) {
  const declaration = () =>
    random.oneOf(
      () => `margin: ${random.below(40)}px auto`,
      () => `color: rgb(${random.list(3, () => random.below(256)).join(', ')})`,
      () => `background: url("${random.word()}.png") no-repeat`,
      () => `user-select: none !important`,
    );
  const rule = () =>
    `.${random.word()} > .${random.word()}:hover, #${random.word()} {\n  ${random.some(6, declaration).join(';\n  ')}\n}`;
  const item = () =>
    random.oneOf(rule, rule, () => `/* ${random.sentence()} */\n@media (min-width: 600px) {\n${rule()}\n}`);
  return random.list(size, () => random.list(200, item).join('\n'));
}

const plugin = {
  postcssPlugin: 'rewrite',
  Once(root) {
    root.walkComments((comment) => void comment.remove());
    root.walkRules((rule) => void (rule.selectors = rule.selectors.map((selector) => `.app ${selector}`)));
    root.walkDecls('user-select', (found) => void found.cloneBefore({ prop: '-webkit-user-select' }));
  },
  Declaration(declaration) {
    declaration.value = declaration.value.replace(/(\d+)px/g, (_, pixels) => `${pixels / 16}rem`);
  },
};

export const run = (sheets) =>
  sheets.map((sheet) => postcss([plugin]).process(sheet, { from: undefined }).css);
