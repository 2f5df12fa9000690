import Ajv from 'ajv';

const object = (properties) => ({
  type: 'object',
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});

function makeSchema(random) {
  return object({
    id: { type: 'integer', minimum: 0 },
    title: { type: 'string', maxLength: 25 + random.below(20) },
    status: { enum: ['open', 'paid', 'sent', 'closed'] },
    urgent: { type: 'boolean' },
    customer: object({
      name: { type: 'string', not: { const: random.word() } },
      email: { type: 'string', pattern: '^[a-z]+@[a-z]+\\.[a-z]+$' },
      age: { anyOf: [{ type: 'null' }, { type: 'integer', maximum: 70 + random.below(10) }] },
    }),
    tags: { type: 'array', items: { type: 'string' }, uniqueItems: true },
    items: {
      type: 'array',
      minItems: 1,
      items: object({
        name: { type: 'string' },
        count: { type: 'integer' },
        price: { type: 'number', exclusiveMinimum: 1 },
      }),
    },
  });
}

export function makeInput(random, size) {
  return {
    schemas: random.list(size, () => makeSchema(random)),
    orders: random.list(2000, (id) => random.order(id)),
  };
}

export function run({ schemas, orders }) {
  const ajv = new Ajv({ allErrors: true });
  return schemas.map((schema) => {
    const validate = ajv.compile(schema);
    return orders.flatMap((order) => (validate(order) ? [] : ajv.errorsText(validate.errors))).join().length;
  });
}
