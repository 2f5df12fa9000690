import { z } from 'zod';
const User = z.object({
  email: z.email(),
  site: z.url(),
  key: z.base64(),
  age: z.coerce.number().int().min(18),
});
console.log(User.parse({ email: 'a@b.example', site: 'https://münchen.example/', key: 'YWI=', age: '20' }));
console.log(z.prettifyError(User.safeParse({ email: 'a', site: 'http://[', key: '*', age: 1.5 }).error));
