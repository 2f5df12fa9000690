// Run-time errors name the expression at fault.
const config = { server: { list: [{}] }, make: () => ({}) };
const index = 0;
const cases = [
  [() => config.server.start(), 'config.server.start is not a function'],
  [() => config.server.list[index].run(), 'config.server.list[index].run is not a function'],
  [() => config['make']().run(...[]), 'config.make(...).run is not a function'],
  [() => config?.server?.stop(), 'config?.server?.stop is not a function'],
  [() => new config.server(), 'config.server is not a constructor'],
  [() => [...config.server], 'config.server is not iterable'],
  [() => new (class { field = config.absent(); })(), 'config.absent is not a function'],
  [() => ({ port } = config.absent), "Cannot destructure property 'port' of 'config.absent' as it is undefined."],
];
for (const [action, message] of cases) assertThrows(action, TypeError, message);
assertThrows('config.top()', TypeError, 'config.top is not a function');

// A trace points at the name of what is called, at `new`, and at the property that is read.
function columnOf(source) {
  try {
    (0, eval)(source);
  } catch (error) {
    return Number(/<anonymous>:1:(\d+)/.exec(error.stack)[1]);
  }
}
assertEquals([8, 12, 4, 10], ['config.a()', 'config["a"]()', '0, new config', 'config.a.b'].map(columnOf));
