// Env: LC_ALL=de_DE.UTF-8
assertEquals('1.234,5', (1234.5).toLocaleString());
const format = (value, options) => new Intl.NumberFormat('en', options).format(value);
assertEquals(
  '($1,234.57)',
  format(-1234.567, { style: 'currency', currency: 'usd', currencySign: 'accounting' }),
);
assertEquals('1.2M', format(1234567, { notation: 'compact' }));
assertEquals(
  '50 kilometers per hour',
  format(50, { style: 'unit', unit: 'kilometer-per-hour', unitDisplay: 'long' }),
);
assertEquals(
  '1.25',
  format(1.26, { roundingIncrement: 5, minimumFractionDigits: 2, maximumFractionDigits: 2 }),
);
assertEquals('9,007,199,254,740,993.1', format('9007199254740993.1'));
assertEquals('12,34,56,78,90,12,34,56,789', 1234567890123456789n.toLocaleString('en-IN'));
assertEquals('50%,,100%', [0.5, null, 1].toLocaleString('en', { style: 'percent' }));
assertEquals('١,٢', Uint8Array.of(1, 2).toLocaleString('en-u-nu-arab'));

const percent = new Intl.NumberFormat('en', { style: 'percent', signDisplay: 'always' });
assertEquals(
  [
    { type: 'plusSign', value: '+' },
    { type: 'infinity', value: '∞' },
    { type: 'percentSign', value: '%' },
  ],
  percent.formatToParts(Infinity),
);
assertEquals('~+300%', percent.formatRange(3, '30e-1'));
assertEquals(
  ['startRange', 'shared', 'endRange'],
  new Intl.NumberFormat('en').formatRangeToParts(1, 2).map(({ source }) => source),
);

const ordinals = new Intl.PluralRules('en', { type: 'ordinal' });
assertEquals(
  ['one', 'two', 'few', 'other'],
  [1, 22, 103, 11].map((number) => ordinals.select(number)),
);
assertEquals('other', new Intl.PluralRules('en', { minimumFractionDigits: 1 }).select(1));

assertThrows(
  () => format(1, { style: 'currency' }),
  TypeError,
  'Currency code is required with currency style.',
);
assertThrows(() => format(1, { notation: 'roman' }), RangeError, /roman .* notation/);
assertThrows(() => format(1n << 4000000n), RangeError, /more than 1000000 digits/);

// NaN has no sign, whatever its bits are.
for (const nan of new Float64Array(new BigUint64Array([0x7ff8n << 48n, 0xfff8n << 48n]).buffer)) {
  assertEquals('NaN', format(nan));
  assertEquals('NaN', format(-nan));
  assertEquals([{ type: 'nan', value: 'NaN' }], new Intl.NumberFormat('en').formatToParts(-nan));
}
