assertEquals(
  ['en-US', 'he', 'sr-Latn', 'hy-AM', 'de-1996-fonipa-t-he-u-ca-islamic-civil-kn-x-a'],
  Intl.getCanonicalLocales([
    'EN-us',
    'iw',
    'he',
    'sh',
    'hy-SU',
    'de-fonipa-1996-u-kn-true-ca-islamicc-t-iw-x-A',
  ]),
);
for (const tag of ['', 'e', 'en-', 'en-u', 'en-a-bb-a-cc', 'de-1996-1996', 'é', 'en-x' + '-a'.repeat(600)])
  assertThrows(() => Intl.getCanonicalLocales(tag), RangeError, /^Invalid language tag/);

const locale = new Intl.Locale('zh-TW', { hourCycle: 'h23', firstDayOfWeek: 1 });
assertEquals('zh-Hant-TW-u-fw-mon-hc-h23', locale.maximize().toString());
assertEquals(
  ['zh', undefined, 'TW', 'h23'],
  [locale.language, locale.script, locale.region, locale.hourCycle],
);
assertEquals({ firstDay: 1, weekend: [6, 7] }, locale.getWeekInfo());
assertEquals(['Asia/Taipei'], locale.getTimeZones());
assertEquals('en', new Intl.Locale('en-Latn-US').minimize().baseName);
assertEquals({ direction: 'rtl' }, new Intl.Locale('ar').getTextInfo());

const resolved = (locales, options) => new Intl.NumberFormat(locales, options).resolvedOptions().locale;
assertEquals('de-u-nu-thai', resolved(['tlh', 'de-XY-u-nu-thai-co-phonebk']));
assertEquals('de', resolved('de-u-nu-thai', { numberingSystem: 'arab' }));
assertEquals(['fr-XY'], Intl.Collator.supportedLocalesOf(['tlh', 'fr-xy']));
assertTrue(Intl.supportedValuesOf('timeZone').includes('UTC'));
