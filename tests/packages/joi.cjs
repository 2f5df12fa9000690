const Joi = require('joi');
const schema = Joi.object({
  site: Joi.string().uri(),
  host: Joi.string().domain({ tlds: false }),
  year: Joi.number().min(1900),
});
console.log(schema.validate({ site: 'https://a.example/', host: 'münchen.example', year: '1999' }));
console.log(schema.validate({ site: '::', host: 'a..b', year: 1 }, { abortEarly: false }).error.message);
