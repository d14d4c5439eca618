// XML escaping, for the library, the programs and the build's scripts. It is JavaScript so that Node can import it.
const entities = new Map(Object.entries({ amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" }));
const escapes = new Map(Array.from(entities, ([name, character]) => [character, `&${name};`]));
const lastCodePoint = 0x10ffff;

/** An unknown entity stays as it is, since the text may be half typed. @param {string} value */
export function unescapeXml(value) {
  return value.replace(/&(?:#(x[\da-f]+|\d+)|(\w+));/gi, (whole, digits, name = '') => {
    const code = digits ? Number(`0${digits}`) : 0;
    return code > 0 && code <= lastCodePoint ? String.fromCodePoint(code) : (entities.get(name) ?? whole);
  });
}

/**
 * @param {string} text
 * @param {'attribute' | 'content'} context An attribute's value goes between double quotes.
 */
export function escapeXml(text, context = 'attribute') {
  return text.replace(context === 'attribute' ? /[&<"]/g : /[&<>]/g, (found) => escapes.get(found) ?? found);
}
