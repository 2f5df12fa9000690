import Ajv from 'ajv';
const validate = new Ajv({ allErrors: true }).compile({
  $id: 'https://a.example/user',
  type: 'object',
  required: ['name'],
  properties: {
    name: { type: 'string', pattern: '^\\p{Lu}' },
    friends: { type: 'array', items: { $ref: '#' } },
  },
});
console.log(validate({ name: 'Éva' }), validate({ name: 'eva', friends: [{}] }), validate.errors);
