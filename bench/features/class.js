feature('construct', (size) => {
  class Shape {
    constructor(id) {
      this.id = id;
    }
  }
  class Circle extends Shape {
    radius = 1;
    constructor(id) {
      super(id);
      this.filled = true;
    }
  }
  const items = list(size);
  return () => items.map((id) => new Circle(id));
});

feature('methods', (size) => {
  class Base {
    area() {
      return 1;
    }
  }
  const classes = list(
    8,
    (i) =>
      class extends Base {
        area() {
          return super.area() + i;
        }
      },
  );
  const items = list(size, (i) => new classes[i % 8]());
  return () => sum(items, (item) => item.area());
});

feature('private', (size) => {
  class Counter {
    #count = 0;
    get count() {
      return this.#count;
    }
    #set(count) {
      this.#count = count;
    }
    reset(count) {
      this.#set(count);
      return this;
    }
  }
  const items = list(size, () => new Counter());
  return () => sum(items, (item, i) => item.reset(i).count);
});

feature('instanceof', (size) => {
  const classes = list(8, () => class {});
  const items = list(size, (i) => new classes[i % 8]());
  return () => sum(items, (item, i) => (item instanceof classes[0]) + (item instanceof classes[i % 5]));
});

feature('define', (size) => {
  const items = list(size);
  return () =>
    sum(items, (id) =>
      keep(
        new (class {
          get() {
            return id;
          }
        })(),
      ).get(),
    );
});
