// Env: TZ=America/Mexico_City
// Mexico gave up summer time just after ICU 72 came out. The locale methods follow the system's data, as Date does.
for (const text of ['2021-07-01T12:00Z', '2024-04-07T12:00Z', '2024-07-01T12:00Z', '2024-10-27T06:30Z']) {
  const date = new Date(text);
  assertEquals(date.toTimeString().slice(0, 8), date.toLocaleTimeString('en-GB'), text);
}
