// A stack trace shows inlined calls as the interpreter shows them.
load('tests/js/optimizer/_tiers.js');

class Widget {
  constructor(act) {
    this.result = this.method(act);
  }
  method(act) {
    return { get property() { return act(); } }.property;
  }
}
const create = (act) => new Widget(act).result;
const bound = create.bind(null);
const viaCallback = (act) => [act].map((each) => bound(each))[0];
const viaCall = (act) => viaCallback.call(null, act);

function traceOf(act) {
  try {
    return viaCall(act).stack;
  } catch (error) {
    return error.stack;
  }
}

Error.stackTraceLimit = 20;
for (const act of [() => new Error('made'), () => null.property, () => JSON.parse('{')]) {
  const traces = [];
  for (let run = 0; run < 4; run++) {
    if (run === 3) %OptimizeFunctionOnNextCall(traceOf);
    traces.push(traceOf(act));
  }
  assertOptimized(traceOf);
  assertTrue(/get property.*\n.*Widget\.method.*\n.*new Widget.*\n.*create.*\n.*\n.*Array\.map/.test(traces[0]), traces[0]);
  assertEquals(traces[0], traces[3]);
  %DeoptimizeFunction(traceOf);
}
