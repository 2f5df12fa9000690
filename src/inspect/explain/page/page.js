// The sections of the page.

const report = JSON.parse(document.getElementById('report').textContent);

const activityColors = {
  'optimized code': 'var(--green)',
  'baseline code': 'var(--teal)',
  interpreter: 'var(--amber)',
  'built-ins': 'var(--blue)',
  'garbage collection': 'var(--violet)',
  'cache misses': 'var(--red)',
  parsing: '#b08968',
  compiling: '#d977a8',
};

function percent(time) {
  return `${Math.round((100 * time) / report.cpuMs)}%`;
}

function card(...children) {
  return html('div', { class: 'card' }, children);
}

function showActivities() {
  const shown = report.activities.filter(({ ms }) => ms >= report.cpuMs / 200);
  const color = (name) => activityColors[name] ?? 'var(--faint)';
  const bar = ({ name, ms }) =>
    html('div', { style: `flex: ${ms}; background: ${color(name)}`, title: name });
  return [
    html('div', { class: 'stack' }, shown.map(bar)),
    legend(shown.map(({ name, ms }) => [`${name} ${percent(ms)}`, color(name)])),
  ];
}

function showExcerpt({ text, textBefore }) {
  const [, word, rest] = /^([\w$#]+|.?)(.*)$/su.exec(text.slice(textBefore.length));
  return text && html('pre', {}, textBefore.trimStart(), html('mark', {}, word), rest);
}

function showFinding({ title, ms, location, cause, evidence, advice }, index) {
  const openAtFirst = 3;
  const fact = (item) => html('li', {}, item.text, item.location && [' at ', placeLink(item.location)]);
  return html(
    'details',
    { class: 'card finding', id: `finding-${index + 1}`, open: index < openAtFirst ? '' : undefined },
    html(
      'summary',
      {},
      html('span', { class: 'share' }, percent(ms)),
      html('h3', {}, `${index + 1}. ${title}`),
      html('span', { class: 'faint' }, `${milliseconds(ms)} in ${location.function}, `, placeLink(location)),
    ),
    html(
      'div',
      {},
      showExcerpt(location),
      html('p', {}, cause),
      evidence.length > 0 && html('ul', {}, evidence.map(fact)),
      html('p', { class: 'advice' }, html('b', {}, 'Change: '), advice),
    ),
  );
}

function showFindings() {
  return [
    report.warnings.map((warning) => card(warning)),
    report.findings.length > 0 ? report.findings.map(showFinding) : card('Nothing to change was found.'),
  ];
}

function showSources() {
  const keyOf = ({ location }) => `${location.source}-${location.line}`;
  const times = groupBy(report.lines, keyOf);
  const findings = groupBy(report.findings, keyOf);
  const hottest = report.lines[0]?.ms ?? 1;
  const showLine = (id, { line, text }, previous) => {
    const time = times.get(`${id}-${line}`)?.[0].ms;
    const note = (finding) =>
      html('a', { class: 'note', href: `#finding-${report.findings.indexOf(finding) + 1}` }, finding.title);
    return html(
      'div',
      {
        id: `line-${id}-${line}`,
        class: previous && previous.line !== line - 1 ? 'line gap' : 'line',
        style:
          time && `background: color-mix(in srgb, var(--red) ${4 + (26 * time) / hottest}%, transparent)`,
      },
      html('span', {}, time && milliseconds(time)),
      html('span', {}, String(line)),
      html('span', {}, text, findings.get(`${id}-${line}`)?.map(note)),
    );
  };
  const sum = (rows = []) => rows.reduce((total, { ms }) => total + ms, 0);
  const bySource = groupBy(report.lines, ({ location }) => location.source);
  const timeIn = ({ id }) => sum(bySource.get(id));
  return [...report.sources]
    .sort((first, second) => timeIn(second) - timeIn(first))
    .map(({ id, name, lines }, index) =>
      html(
        'details',
        { class: 'card source', open: index === 0 ? '' : undefined },
        html('summary', {}, name),
        html(
          'div',
          { class: 'listing' },
          lines.map((line, at) => showLine(id, line, lines[at - 1])),
        ),
      ),
    );
}

const timeColumn = ['Time', ({ ms }) => milliseconds(ms), 'number'];
const placeColumn = ['Place', ({ location }) => placeLink(location)];
const countColumn = ['Count', ({ count }) => count.toLocaleString('en'), 'number'];
const textColumn = ['Source', ({ location }) => html('code', {}, location.text.trim().slice(0, 44))];
const nameColumn = (heading) => [heading, ({ name }) => name];

function showClasses() {
  if (report.classes.length === 0) return undefined;
  return card(
    html('div', { class: 'tree' }, drawClassTree(report)),
    legend([
      ['seen at a megamorphic site', 'var(--red)'],
      ['at a polymorphic one', 'var(--amber)'],
      ['only at monomorphic ones', 'var(--green)'],
      ['passed on the way', 'var(--faint)'],
    ]),
  );
}

function showCaches() {
  const step = ({ at, state }) =>
    html('span', { class: `state ${state}`, title: `at ${milliseconds(at)}` }, state);
  const shapes = ({ classes }) =>
    html(
      'span',
      { title: classes.map((index) => report.classes[index].shape).join('\n') },
      String(classes.length || ''),
    );
  return table('', report.sites, [
    timeColumn,
    ['Site', ({ name }) => html('code', {}, name)],
    placeColumn,
    ['Shapes', shapes, 'number'],
    ['States', ({ states }) => [{ at: 0, state: 'uninitialized' }, ...states].map(step)],
  ]);
}

function showTables() {
  const time = (heading, key) => [heading, (row) => (row[key] > 0 ? milliseconds(row[key]) : ''), 'number'];
  return [
    table('Functions', report.functions, [
      timeColumn,
      nameColumn('Function'),
      placeColumn,
      time('With callees', 'totalMs'),
      time('Interpreted', 'interpreterMs'),
      time('Baseline', 'baselineMs'),
      time('Optimized', 'optimizedMs'),
    ]),
    html(
      'div',
      { class: 'columns' },
      table('Lines', report.lines, [timeColumn, placeColumn, textColumn]),
      table('Built-ins', report.builtins, [timeColumn, placeColumn, nameColumn('Built-in')]),
      table('Allocation', report.allocations, [
        ['Size', ({ bytes }) => megabytes(bytes), 'number'],
        placeColumn,
        textColumn,
      ]),
      table('Pauses for garbage collection', report.collections, [
        timeColumn,
        countColumn,
        nameColumn('Type'),
      ]),
      table('Calls that were not inlined', report.notInlined, [
        timeColumn,
        placeColumn,
        nameColumn('Callee and reason'),
      ]),
      table('Deoptimizations', report.deoptimizations, [
        countColumn,
        placeColumn,
        nameColumn('Function and reason'),
      ]),
      table('Changes of storage', report.conversions, [countColumn, placeColumn, nameColumn('Change')]),
    ),
  ];
}

const sections = [
  ['findings', 'Findings', showFindings()],
  ['timeline', 'Timeline', card(drawTimeline(report), showActivities())],
  ['classes', 'Hidden classes', showClasses()],
  ['caches', 'Inline caches', showCaches()],
  ['source', 'Source', report.sources.length > 0 && showSources()],
  ['details', 'Details', showTables()],
].filter(([, , content]) => content);

document.body.append(
  html(
    'header',
    {},
    html('h1', {}, 'i6 --explain'),
    html('span', {}, `${milliseconds(report.cpuMs)} of CPU time`),
    html(
      'nav',
      {},
      sections.map(([id, title]) => html('a', { href: `#${id}` }, title)),
    ),
  ),
  html(
    'main',
    {},
    sections.map(([id, title, content]) => html('section', { id }, html('h2', {}, title), content)),
  ),
);

// A long listing starts at its dearest line. Finding that needs its layout, which waits until it is in view.
if (report.lines.length > 0) {
  const { source, line } = report.lines[0].location;
  const row = document.getElementById(`line-${source}-${line}`);
  const listing = row.parentElement;
  const observer = new IntersectionObserver(([{ isIntersecting }]) => {
    if (!isIntersecting) return;
    observer.disconnect();
    if (!listing.querySelector(':target'))
      listing.scrollTop = row.offsetTop - listing.offsetTop - listing.clientHeight / 2;
  });
  observer.observe(listing);
}
