// Turns a seed into a call of Temporal. Dates gather at the ends of months, and zoned times around the changes of
// their zones. The marks of these templates name the table of parts, or the generators below it.
import { Random } from './random.mjs';
import { fill, list, template } from './template.mjs';

// Their rules are the same in every recent release of the zone data. Among them are changes at midnight, of half an
// hour, of two hours and of a whole day.
const zoneNames = `UTC|America/New_York|Europe/London|Europe/Dublin|Australia/Lord_Howe|Asia/Kathmandu|America/St_Johns|
  Pacific/Apia|America/Sao_Paulo|Antarctica/Troll|Africa/Monrovia|America/Havana`;
// Those that follow from a rule. The others come from astronomy or from tables, where engines may differ.
const calendarNames = `gregory|japanese|buddhist|roc|hebrew|hebrew|coptic|ethiopic|ethioaa|indian|persian|
  islamic-civil|islamic-tbla`;

const parts = Object.fromEntries(
  Object.entries({
    zoneName: `«${zoneNames}|+05:30|-08:00»`,
    zone: "'@zoneName'",
    calendar: `'«${calendarNames}»'`,
    dateUnit: "'«year|month|week|day»«|s»'",
    timeUnit: "'«hour|hour|minute|second|millisecond|microsecond|nanosecond»«|s»'",
    unit: '«@dateUnit|@timeUnit»',
    mode: "roundingMode: '«ceil|floor|expand|trunc|halfCeil|halfFloor|halfExpand|halfTrunc|halfEven»'",
    step: '«|||roundingIncrement: «2|3|4|5|6|10|12|15|30»,» @mode',
    overflow: "«||, { overflow: '«constrain|reject»' }»",
    choice: "disambiguation: '«compatible|earlier|later|reject»'",
    conflict: "offset: '«use|prefer|ignore|reject»'",
    dateDifference:
      "«|, { largestUnit: @dateUnit }|, { largestUnit: «'year'|@dateUnit», smallestUnit: @dateUnit, @step }»",
    timeDifference:
      "«|, { largestUnit: @timeUnit }|, { largestUnit: «'hour'|@timeUnit», smallestUnit: @timeUnit, @step }»",
    difference:
      '«@dateDifference|@timeDifference|, { largestUnit: @dateUnit, smallestUnit: @timeUnit, @step }»',
    precision: "«fractionalSecondDigits: @below10|smallestUnit: '«minute|second|microsecond»'», @mode",
    dayText: '@year-@month-«01|@day|@day|28|28|29|30|31»',
    timeText:
      '«00:00|12:00|@hour:«00|30|@minute»|@hour:@minute:@minute|@hour:@minute:@minute.@fraction|23:59:59.999999999»',
    offsetText: '«Z|«+|-»«0@below10|1«0|1|3»»:«00|00|30»»',
    anyText: `«@dayText«|T@timeText«|@offsetText»»|@timeText|@year-@month|@month-@day»«||[«|!»@zoneName]»«|||[u-ca=iso8601]»`,
    date: "PlainDate.from('@dayText')",
    otherDate: '@date.withCalendar(calendar)',
    time: "PlainTime.from('@timeText')",
    dateTime: "PlainDateTime.from('«@dayText»T@timeText')",
    yearMonth: "PlainYearMonth.from('@year-@month')",
    instant: "«@zoned.toInstant()|Instant.from('«@dayText»T@timeText@offsetText')»",
    zoned: '«@dateTime.toZonedDateTime(zone)|nearChange(@date, zone, @nudge)|nearChange(base, zone, @nudge)»',
    nudge: "'«|-»«PT0S|PT0.000000001S|PT30M|PT1H|PT90M|PT2H|PT12H|PT23H|PT24H|PT25H|P1D|P1DT30M|P1M»'",
    dateLength: `««@small»Y«@small»M|«@small|@large»M«|«@small»D»|«@small»W|«@small|@large»D|
      «@small»Y«@small»M«@small»W«@small»D»`,
    timeLength: 'T««@small|@large|12|24»H|«@small»H«@small|30»M|«@large»M|«@large».«@fraction»S»',
    exactDuration: "'«|-»P@timeLength'",
    durationText: '«|-»P«@dateLength|@timeLength|@dateLength@timeLength»',
    duration: "'@durationText'",
    relativeTo: 'relativeTo: «@date|@zoned|@zoned|@otherDate»',
    dateChange: "«day: «1|15|29|31»|month: «1|2|12|13»|monthCode: 'M«02|05L|06|12»'|year: @year»",
    timeChange: '«hour: «0|1|2|3|24»|minute: «0|30|60»|hour: 1, minute: 30»',
    dateFields: `«year, month, day, monthCode, era, eraYear|dayOfWeek, dayOfYear, weekOfYear, yearOfWeek|
      daysInMonth, daysInYear, monthsInYear, inLeapYear»`,
  }).map(([name, text]) => [name, template(text)]),
);

const calls = list(`«@date|@otherDate|@dateTime|@zoned|@zoned».«add|subtract»(@duration@overflow);;
  «@time|@instant».«add|subtract»(@exactDuration);; @yearMonth.«add|subtract»('«|-»P«@small»Y«@small|@large»M');;
  @date.«until|since»(@date@dateDifference);; @otherDate.«until|since»(@otherDate@dateDifference);;
  @dateTime.«until|since»(@dateTime@difference);; @zoned.«until|since»(@zoned@difference);;
  nearChange(base, zone, @nudge).«until|since»(nearChange(base, zone, @nudge)@difference);;
  @time.«until|since»(@time@timeDifference);; @instant.«until|since»(@instant@timeDifference);;
  @yearMonth.«until|since»(@yearMonth, { smallestUnit: '«year|month»', @step });;
  «@time|@dateTime|@zoned|@zoned|@instant».round({ smallestUnit: «@timeUnit|@timeUnit|'day'», @step });;
  Duration.from(@duration).round({ «largestUnit: @unit|smallestUnit: @unit|largestUnit: @dateUnit, smallestUnit: @unit»,
    @step, «@relativeTo|@relativeTo|» });;
  Duration.from(@duration).total({ unit: @unit, «@relativeTo|@relativeTo|» });;
  Duration.compare(@duration, @duration, { @relativeTo });; Duration.from(@exactDuration).«add|subtract»(@duration);;
  «@time|@dateTime|@zoned|@instant|Duration.from(@duration)».toString({ @precision });;
  «@date|@otherDate|@dateTime|@zoned».with({ @dateChange }@overflow);;
  @zoned.with({ @timeChange }, { @choice, @conflict });; @zoned.withPlainTime(«|@time»);; @zoned.withTimeZone(@zone);;
  @zoned.«startOfDay()|hoursInDay|offset|getTimeZoneTransition('«next|previous»')»;;
  @zoned.toPlainDateTime().«add|subtract»(@nudge).toZonedDateTime(zone, { @choice });;
  ZonedDateTime.from(@zoned.toPlainDateTime() + '@offsetText[' + zone + ']', { @choice, @conflict });;
  @zoned.toPlainDate().toZonedDateTime(zone);; fields(«@date|@otherDate|@otherDate», '@dateFields');;
  @otherDate.«toPlainYearMonth|toPlainMonthDay»();;
  «PlainDate|PlainDateTime|PlainTime|PlainYearMonth|PlainMonthDay|Instant|ZonedDateTime».from('@damagedText');;
  Duration.from('@damagedDuration')`);

/** What the calls rely on. Each prints one line. Messages are not compared. */
export const prelude = `
const { Duration, Instant, PlainDate, PlainDateTime, PlainMonthDay, PlainTime, PlainYearMonth, ZonedDateTime } = Temporal;
const fields = (object, names) => names.split(', ').map((name) => object[name]);
function nearChange(date, zone, distance) {
  const start = date.toZonedDateTime(zone);
  return (start.getTimeZoneTransition('next') ?? start).add(distance);
}
function call(zone, calendar, base, compute) {
  try {
    console.log(String(compute(zone, calendar, PlainDate.from(base))));
  } catch (error) {
    console.log(error.name);
  }
}
`;

/**
 * One line, whose operands share a zone, a calendar and a date to start from.
 * @param {number} seed
 */
export function generateTemporalCall(seed) {
  const random = new Random(seed);
  /** @param {number} number */
  const twoDigits = (number) => String(number).padStart(2, '0');
  const someYear = 1971 + random.below(50);
  /** @param {string} text Most stay whole, and so do all annotations, which Deno checks only in part. */
  const damage = (text) => {
    const place = random.below(3 * text.length);
    if (place >= text.split('[')[0].length) return text;
    return text.slice(0, place) + random.pick(['', '0', '-', ':', 't', ',']) + text.slice(place + 1);
  };
  /** @type {Record<string, () => string | number>} */
  const generators = {
    year: () => (random.chance(70) ? someYear + random.below(2) : 1971 + random.below(100)),
    month: () => twoDigits(1 + random.below(12)),
    day: () => twoDigits(1 + random.below(28)),
    hour: () => twoDigits(random.below(24)),
    minute: () => twoDigits(random.below(60)),
    fraction: () => random.pick([5, '0005', 1 + random.below(999), 1 + random.below(999999999)]),
    damagedText: () => damage(expand(parts.anyText)),
    damagedDuration: () => damage(expand(parts.durationText)),
    below10: () => random.below(10),
    small: () => random.below(random.pick([2, 4, 14])),
    large: () => random.below(random.pick([40, 400, 4000])),
  };
  /**
   * @param {import('./template.mjs').Template} part
   * @returns {string}
   */
  const expand = (part) =>
    fill(part.pieces, random, (mark) =>
      String(generators[mark.slice(1)]?.() ?? expand(parts[mark.slice(1)])),
    );
  const shared = expand(template("@zone, @calendar, '@year-@month-@day'"));
  return `call(${shared}, (zone, calendar, base) => ${expand(random.pick(calls))});`;
}
