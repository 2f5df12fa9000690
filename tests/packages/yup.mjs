import { date, number, object, string } from 'yup';
const schema = object({ name: string().required(), age: number().positive(), born: date() });
console.log(await schema.validate({ name: 'Ada', age: '36', born: '1815-12-10T00:00:00Z' }));
console.log(await schema.validate({ age: -1 }, { abortEarly: false }).catch((error) => error.errors));
