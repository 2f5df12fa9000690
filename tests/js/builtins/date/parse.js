// Env: TZ=Asia/Tokyo
const spellings = {
  '2021-03-04T00:00:00.000Z': ['2021-03-04', '+002021-03-04', '2021-03-04T09:00', '2021-03-03T24:00Z', '2021-03-04T05:30+0530'],
  '2021-03-03T15:00:00.000Z': ['2021-3-4', '2021/03/04', '3/4/21', 'March 4, 2021', '4-mar-2021', 'Thursday 4 March 2021', '3/4/2021 12:00 AM'],
  '2021-03-04T13:06:07.000Z': ['Thu, 04 Mar 2021 13:06:07 GMT', 'Mar 4 2021 8:06:07 EST', 'Mar 4 2021 14:06:07 GMT+0100 (a (nested) note)', '2021-03-04 10:06:07 pm'],
  '2021-03-04T05:06:07.120Z': ['2021-03-04T05:06:07.12Z', '2021-03-04T05:06:07.1209999999999Z', '2021-03-04 05:06:07.12 -00:00'],
};
for (const [expected, texts] of Object.entries(spellings)) {
  for (const text of texts) assertEquals(expected, new Date(text).toJSON(), text);
}
for (const text of ['', 'today', '2021-13-01', '2021-03-04T25:00', '2021-03-04T10:00 Z', '-000000-01-01T00:00Z', '3/32/2021', '3/4/2021 noon']) {
  assertEquals(NaN, Date.parse(text), text);
}
const date = new Date(1e12);
for (const text of [date.toString(), date.toUTCString(), date.toLocaleString()]) assertEquals(1e12, Date.parse(text), text);
