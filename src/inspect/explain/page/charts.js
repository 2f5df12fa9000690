// The two drawings: the timeline, and the tree of hidden classes.
/* exported drawTimeline, drawClassTree */

function drawTimeline({ timeline, wallMs }) {
  const [width, left, right, top, heapHeight, laneHeight] = [1160, 96, 24, 8, 96, 17];
  const x = (at) => (left + (Math.max(at, 0) / wallMs) * (width - left - right)).toFixed(1);
  const peak = Math.max(1, ...timeline.heap.map(({ bytes }) => bytes));
  const floor = top + heapHeight;
  const points = timeline.heap.map(
    ({ at, bytes }) => `${x(at)},${(floor - (bytes / peak) * heapHeight).toFixed(1)}`,
  );
  const label = (y, text) => svg('text', { x: left - 10, y, 'text-anchor': 'end' }, text);

  const compilations = groupBy(timeline.compilations, ({ event }) => event);
  const lanes = [
    ['collections', 'var(--violet)', timeline.collections],
    ['baseline', 'var(--teal)', compilations.get('baseline') ?? []],
    ['optimized', 'var(--green)', compilations.get('optimized') ?? []],
    ['deoptimized', 'var(--red)', compilations.get('deoptimized') ?? []],
  ];
  const drawLane = ([name, color, events], index) => {
    const y = floor + 8 + index * laneHeight;
    const mark = ({ at, ms = 0, type, cause, function: compiled }) =>
      svg(
        'rect',
        {
          x: x(at),
          y,
          width: Math.max(1.5, x(at + ms) - x(at)),
          height: laneHeight - 5,
          fill: color,
          opacity: 0.8,
        },
        svg('title', {}, `${milliseconds(at)}: ${compiled ?? `${type} (${cause}), ${milliseconds(ms)}`}`),
      );
    // Of the events that would be drawn on top of each other, the longest stands for all.
    const longest = (group) => group.reduce((best, event) => (event.ms > best.ms ? event : best));
    const shown = [...groupBy(events, ({ at }) => Math.round(x(at) / 2)).values()].map(longest);
    return [label(y + 10, name), shown.map(mark)];
  };

  const bottom = floor + 8 + lanes.length * laneHeight;
  const magnitude = 10 ** Math.floor(Math.log10(wallMs / 5));
  const step = magnitude * [1, 2, 5, 10].find((factor) => wallMs / (factor * magnitude) <= 10);
  const ticks = Array.from({ length: Math.floor(wallMs / step) + 1 }, (_, index) => [
    svg('line', { class: 'rule', x1: x(index * step), x2: x(index * step), y1: top, y2: bottom }),
    svg(
      'text',
      { x: x(index * step), y: bottom + 14, 'text-anchor': 'middle' },
      `${+(index * step).toFixed(3)} ms`,
    ),
  ]);
  const outline = `${x(timeline.heap[0].at)},${floor} ${points.join(' ')} ${x(timeline.heap.at(-1).at)},${floor}`;
  return svg(
    'svg',
    {
      viewBox: `0 0 ${width} ${bottom + 18}`,
      role: 'img',
      'aria-label': 'Heap size, collections and compilations',
    },
    ticks,
    svg('polygon', { points: outline, fill: 'var(--blue)', opacity: 0.15 }),
    svg('polyline', { points: points.join(' '), fill: 'none', stroke: 'var(--blue)' }),
    label(top + 9, megabytes(peak)),
    label(top + heapHeight / 2 + 4, 'heap'),
    label(floor, '0'),
    lanes.map(drawLane),
  );
}

// A class has the colour of the worst state of a site that has seen it.
function worstStates(sites) {
  const order = ['monomorphic', 'polymorphic', 'megamorphic'];
  const worst = new Map();
  for (const { states, classes } of sites) {
    const rank = Math.max(...states.map(({ state }) => order.indexOf(state)));
    for (const index of classes) worst.set(index, order[Math.max(rank, order.indexOf(worst.get(index)))]);
  }
  return worst;
}

function drawClassTree({ classes, sites }) {
  const [rowHeight, boxHeight, gap, characterWidth, longestChain] = [27, 20, 24, 7, 4];
  const worst = worstStates(sites);
  const children = groupBy(classes.keys(), (index) => classes[index].parent);
  const [edges, boxes] = [[], []];
  let [rows, width] = [0, 0];

  // A long run of classes that no site has seen, and that do not branch, becomes one box.
  function collapse(first) {
    const chain = [first];
    while (!worst.has(chain.at(-1)) && children.get(chain.at(-1))?.length === 1)
      chain.push(children.get(chain.at(-1))[0]);
    if (chain.length <= longestChain || classes[first].parent === undefined)
      return [first, classes[first].transition];
    return [
      chain.at(-1),
      `${classes[first].transition} (${chain.length - 2} more) ${classes[chain.at(-1)].transition}`,
    ];
  }

  function draw(first, x, from) {
    const [index, label] = collapse(first);
    const { shape, location } = classes[index];
    const y = rows * rowHeight + boxHeight / 2 + 2;
    const end = x + label.length * characterWidth + 16;
    width = Math.max(width, end + 2);
    if (from) edges.push(svg('path', { d: `M${from.x},${from.y} h${gap / 2} V${y} H${x}` }));
    const origin = location ? `\nfirst created at ${location.file}:${location.line}:${location.column}` : '';
    boxes.push(
      svg(
        'a',
        {
          class: worst.get(index) ?? 'uninitialized',
          href: location && `#line-${location.source}-${location.line}`,
        },
        svg('title', {}, shape + origin),
        svg('rect', {
          x,
          y: y - boxHeight / 2,
          width: end - x,
          height: boxHeight,
          rx: from ? 10 : 3,
          style: 'color: inherit',
        }),
        svg('text', { x: x + 8, y: y + 4 }, label),
      ),
    );
    if (!children.has(index)) rows++;
    for (const child of children.get(index) ?? []) draw(child, end + gap, { x: end, y });
  }

  for (const root of children.get(undefined) ?? []) draw(root, 2);
  return svg(
    'svg',
    { width, height: rows * rowHeight, role: 'img', 'aria-label': 'Hidden classes' },
    edges,
    boxes,
  );
}
