import postcss from 'postcss';
const toRem = {
  postcssPlugin: 'to-rem',
  Declaration(declaration) {
    declaration.value = declaration.value.replace(/(\d+)px/g, (_, size) => `${size / 16}rem`);
  },
};
console.log((await postcss([toRem]).process('a { margin: 8px 16px; /* kept */ }', { from: undefined })).css);
