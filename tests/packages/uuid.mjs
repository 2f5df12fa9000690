import { v3, v4, v5, v7, validate, version } from 'uuid';
console.log(v3('a.example', v3.DNS), v5('https://a.example/é', v5.URL));
console.log(
  [v4(), v7()].map((id) => [validate(id), version(id)]),
  v4() === v4(),
);
