// Escapes and unescapes the values of XML attributes.
const entities = new Map(Object.entries({ amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" }));
const lastCodePoint = 0x10ffff;

/** An unknown entity stays as it is, since the text may be half typed. */
export function unescapeXml(value: string): string {
  return value.replace(/&(?:#(x[\da-f]+|\d+)|(\w+));/gi, (whole, digits?: string, name = '') => {
    const code = digits ? Number(`0${digits}`) : Number.NaN;
    return code <= lastCodePoint ? String.fromCodePoint(code) : (entities.get(name) ?? whole);
  });
}

/** To go between double quotes. */
export function escapeXml(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('"', '&quot;');
}
