// The functions that escape work in batches, and a character or an escape may straddle two.
for (const [text, encoded, escaped] of [['é', '%C3%A9', '%E9'], ['—', '%E2%80%94', '%u2014'], ['😀', '%F0%9F%98%80', '%uD83D%uDE00']]) {
  for (const before of [0, 253, 254, 255, 256]) {
    const plain = 'a'.repeat(before);
    const whole = ` ${plain}${text.repeat(300)}z`;
    assertEquals(`%20${plain}${encoded.repeat(300)}z`, encodeURIComponent(whole));
    assertEquals(`%20${plain}${escaped.repeat(300)}z`, escape(whole));
    assertEquals(whole, decodeURIComponent(encodeURI(whole)));
    assertEquals(whole, unescape(escape(whole)));
  }
}
assertEquals('%2f%23 —%25', decodeURI('%2f%23%20—%2525'));
assertEquals('%u12%zz%', unescape('%u12%zz%'));
for (const bad of ['%', '%4', '%80', '%C3', '%C3A9', '%C3%4', '%C0%80', '%ED%A0%80', '%F8%80%80%80%80', '%FF', '%İ1'])
  assertThrows(() => decodeURIComponent(bad), URIError);
assertThrows(() => encodeURI(`${'é'.repeat(300)}\ud800`), URIError);
