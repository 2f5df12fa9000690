// Turns a seed into calls that format or parse numbers, or dates. The marks of these templates name the
// generators below.
import { Random } from './random.mjs';
import { fill, list } from './template.mjs';

const wordDigits = '0123456789abfzZ';
const roundingModes = "'«ceil|floor|expand|trunc|halfCeil|halfFloor|halfExpand|halfTrunc|halfEven»'";

const numberCalls =
  list(`String(@double);; String(@double);; Number(String(@double));; JSON.stringify([@double]);;
  (@double).toFixed(«0|1|2|2|@below20|@below101»);; (@double).toPrecision(«1|2|21|@below20|@below101»);;
  (@double).toExponential(«|0|@below20|@below101»);; (@double).toString(«2|4|8|16|32»);; (@integer).toString(@radix);;
  Math.«fround|f16round|round|trunc»(@double);; @double «%|>>>|^» @double;; BigInt(Math.trunc(@double));;
  «Number|parseFloat|parseInt|JSON.parse|(0, eval)»('@numeral');; «Number|parseFloat»('@numeral');;
  «Number|parseFloat|JSON.parse|(0, eval)»('@midpoint');; parseInt('«|-|+| »«@word|@word|0x@shorterWord»', «@radix|16|0»);;
  «Number|BigInt|parseInt»('«0x|0b1|0o|0X||-»@digits');; Number('0x@hex');; BigInt('@numeral');;
  (@bigint).toString(«|@radix»);; Number(@bigint);; @bigint «<|==|>=» «@double|'@numeral'»;;
  BigInt.as«Int|Uint»N(@below101, @bigint);; @bigint «+|-|*|/|%|&|^» @bigint;; @bigint «<<|>>» BigInt(«|-»@below101);;
  («@double|@bigint»).toLocaleString('«en-US|de-DE|en-IN»');;
  new Intl.NumberFormat('en-US', { roundingMode: ${roundingModes}, «maximumFractionDigits: @below20|
    minimumFractionDigits: @below20|maximumSignificantDigits: 1 + @below20|notation: '«scientific|engineering|compact»'|
    style: 'percent'|style: 'currency', currency: '«USD|JPY»'|signDisplay: '«always|exceptZero|negative»'» })
    .«format|formatToParts»(«@double|@double|'«|-»@digits.@digits«|e-9|E+30»'|@bigint»);;
  (@double % 1e9).toLocaleString('en-US', { style: 'currency', currency: 'USD', roundingMode: ${roundingModes},
    roundingIncrement: «5|25|50» })`);

const clock = '@hour:@minute«|:@minute|:@minute.@fraction»';
const offset = '«+|-»@hour«:|»@minute';
const month = '«Jan|Feb|mar|April|May|Sep|October|DEC»';
const legacyTime = `«| ${clock}| ${clock} «AM|pm»| ${clock} «GMT|UTC|Z|EST|PDT»| ${clock} «GMT|»${offset}«| (Some Time)»»`;
const dateFields =
  '@year, @field«|, @field|, @field, @field, @field|, @field, @field, @field, @field, @field»';
const fieldNames = '«FullYear|Month|Date|Hours|Minutes|Seconds|Milliseconds»';

// The name of a zone, in parentheses, is not specified.
const dateCalls = list(`new Date(@time).«toISOString|toUTCString|toDateString|toJSON»();;
  new Date(@time).«toString|toTimeString»().split(' (')[0];; new Date(@time).get«|UTC»«${fieldNames}|Day»();;
  new Date(@time).«getTimezoneOffset|getYear»();; new Date(${dateFields});; Date.UTC(${dateFields});;
  new Date(@year, «2|3|9|10», «@day|1|8|25|29», «0|1|2|3», @field);;
  new Date(@time).set«|UTC»${fieldNames}(@field«|, @field|, @field, @field»);; new Date(@time).setYear(@year);;
  Date.parse(new Date(@time).«toString|toUTCString|toISOString|toDateString»());;
  Date.parse('@isoYear«|-@month|-@month-@day»');; Date.parse('@isoYear-@month-@day«T|T| »${clock}«||Z|${offset}»');;
  Date.parse('«|Tue, |Friday »«${month} @day«|,» @year|@day ${month} @year|@month/@day/@year|@year/@month/@day|
    @day-${month}-@year»${legacyTime}');;
  new Date(@recentTime).toLocale«|Date|Time»String('«en-US|de-DE|sv-SE»'«|, { timeZone: '«UTC|Asia/Tokyo|-03:30»' }»)
    .replaceAll('\\u202f', ' ')`);

/**
 * @param {Random} random
 * @returns {Record<string, () => string | number>}
 */
function generatorsOf(random) {
  /**
   * @param {number} most
   * @param {string} alphabet
   */
  const run = (most, alphabet) => random.times(1 + random.below(most), () => random.pick(alphabet)).join('');
  const digits = (most = 22) => run(most, random.pick(['0123456789', '0123456789', '09', '05', '0001']));
  const sign = () => random.pick(['', '', '-']);
  /** @param {number} limit */
  const twoDigits = (limit) => String(random.below(limit)).padStart(2, '0');
  const exponent = () => random.pick([random.below(12), random.below(50) - 25, random.below(660) - 340]);
  const significand = () => (BigInt(2 ** 26 + random.below(2 ** 26)) << 26n) + BigInt(random.below(2 ** 26));
  /** @type {(() => number)[]} */
  const doubles = [
    () => Number(`${significand()}e${exponent() - 15}`),
    () => Number(`${digits(4)}.${digits(3)}5`),
    () => Number(`${digits(3)}e${exponent()}`),
    () => Number(digits()),
    () => random.below(4096) / (1 << random.below(12)),
    () => Number(1n << BigInt(random.below(1024))) * random.pick([1, 1 - 2 ** -53, 1 + 2 ** -52, 2 ** -1000]),
    () => random.pick([0, NaN, Infinity, 5e-324, Number.MAX_VALUE, 1e21, 1e-7, 0.5, 65520, 2 ** 31, 2 ** 53]),
  ];
  const numeral = () => {
    const fraction = random.pick(['', '.', `.${digits()}`, `.${digits(4)}`]);
    const text = sign() + digits(random.pick([1, 3, 22])) + fraction + random.pick(['', `e${exponent()}`]);
    const place = random.below(text.length + 1);
    const flaw = random.pick([' ', '\\n', '\\ufeff', '_', 'e', 'E+', '.', '+', 'n', 'Infinity', '0x']);
    return random.chance(25) ? text.slice(0, place) + flaw + text.slice(place) : text;
  };
  // Halfway between two doubles, or as near to that as can be: the last digit decides the rounding.
  const midpoint = () => {
    const places = random.pick([random.below(60), random.below(1100)]);
    const exact = (2n * significand() + 1n) * 5n ** BigInt(places);
    return `${exact * 10n + BigInt(random.below(3) - 1)}e-${places + 1}`;
  };
  const recentTime = () => (random.below(2 ** 21) * 1800 - random.pick([0, 0, 1, random.below(1800)])) * 1000;
  const edgeOfTime = () => random.pick([8.64e15, -8.64e15, 0, -62167219200000, 253402300800000]);
  return {
    double: () => `(${sign()}${random.pick(doubles)()})`,
    integer: () => sign() + Number(digits(15)),
    bigint: () => {
      const nearPower = (1n << BigInt(random.pick([31, 32, 53, 63, 64, 128]))) + BigInt(random.below(3) - 1);
      return `(${sign()}${random.chance(30) ? nearPower : BigInt(digits(random.pick([4, 22, 90])))}n)`;
    },
    numeral,
    midpoint,
    digits,
    hex: () => run(20, '0123456789abcdefF08'),
    // Most radixes may be parsed approximately. Ten digits are exact in all, and an `x` can be one of them.
    word: () => run(10, wordDigits),
    shorterWord: () => run(9, wordDigits),
    radix: () => 2 + random.below(35),
    below20: () => random.below(20),
    below101: () => random.below(101),
    recentTime,
    time: () =>
      random.pick([
        recentTime(),
        -recentTime(),
        (random.below(2 ** 31) - 2 ** 30) * random.pick([60013, 8000003]),
        edgeOfTime() + random.pick([0, 1, -1, 3600000, -86400000]),
      ]),
    year: () => random.pick([random.below(120), 1880 + random.below(170), 1970 + random.below(70), 275760]),
    isoYear: () =>
      random.pick([
        1880 + random.below(170),
        `00${twoDigits(100)}`,
        `${random.pick('+-')}00${twoDigits(30)}00`,
      ]),
    field: () =>
      random.chance(85) ? random.below(32) : random.pick([-1, 59, 60, 400, -1000, 1.9, -0.5, 1e7, NaN]),
    month: () => twoDigits(14),
    day: () => twoDigits(33),
    hour: () => twoDigits(26),
    minute: () => (random.chance(30) ? '00' : twoDigits(61)),
    fraction: () => 1 + random.below(random.pick([9, 999, 99999])),
  };
}

/**
 * @param {import('./template.mjs').Template[]} calls
 * @returns {(seed: number) => string[]}
 */
function generatorFor(calls) {
  return (seed) => {
    const random = new Random(seed);
    const generators = generatorsOf(random);
    const expression = () =>
      fill(random.pick(calls).pieces, random, (mark) => `${generators[mark.slice(1)]()}`);
    return random.times(12, () => `call(() => ${expression()});`);
  };
}

export const generateNumbers = generatorFor(numberCalls);
export const generateDates = generatorFor(dateCalls);
