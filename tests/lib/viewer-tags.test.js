// The viewer's reading and editing of XML text.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { SaxesParser } from 'saxes';
import { root } from '../../scripts/lib/shell.mjs';
import { seeded } from '../../scripts/samples/synth.mjs';
import { importSources } from '../support/game-sources.js';

const { allTags, attributeOf, loadXmlParser, tagsFrom, withAttribute, withChild } = await importSources({
  entryPoints: [join(root, 'web/viewer/source/tags.ts')],
});
await loadXmlParser();

/** XML parsers turn the line ends in a value into spaces. */
const attribute = (name, value) => [name.toLowerCase(), value.replace(/\s+/g, ' ')];

function assertAgreesWithSaxes(text) {
  const expected = [];
  const parser = new SaxesParser();
  parser.on('opentag', ({ name, attributes }) =>
    expected.push([name.toLowerCase(), Object.entries(attributes).map((each) => attribute(...each))]),
  );
  parser.write(text).close();
  assert.deepEqual(
    allTags(text).map((tag) => [tag.name, tag.attributes.map(({ name, value }) => attribute(name, value))]),
    expected,
  );
}

test('the sample scenes have the tags that saxes finds', () => {
  const names = readdirSync(join(root, 'scenes'), { recursive: true }).filter((name) => name.endsWith('.xml'));
  assert.ok(names.length > 10);
  for (const name of names) assertAgreesWithSaxes(readFileSync(join(root, 'scenes', name), 'utf8'));
});

test('a text is read rightly after each of many edits, some of which break it', () => {
  const random = seeded(1);
  const long = '1 2 3 '.repeat(400);
  const pieces = [
    '<cube id="a&amp;b" size=\'1 "2" >\'/>',
    '<!-- <cube id="gone"/> -->',
    `<!-- "${long} -->`,
    `<mesh positions="${long}" id="after"/>`,
    '<shader><![CDATA[ if (a < b) <cube id="x"/> ]]></shader>',
    '<Group ID="g">\r\n<sphere/></Group>',
  ];
  const pick = (list) => Math.floor(random() * list.length);
  const body = Array.from({ length: 150 }, () => pieces[pick(pieces)]);
  for (let edit = 0; edit < 60; edit++) {
    body.splice(pick(body), edit % 2, pieces[pick(pieces)]);
    const text = `<?xml version="1.0"?>\n<scene>${body.join('\n')}</scene>`;
    const cut = pick(text);
    if (edit % 3 === 0) allTags(text.slice(0, cut) + ['"', '<!--', '<a>'][(edit % 9) / 3] + text.slice(cut));
    assertAgreesWithSaxes(text);
  }
});

test('what the engine accepts and XML does not: a bare & or < in a value', () => {
  const [, model, label] = allTags('<scene><model src="a.glb?x=1&y=2" id="m"/><label text="a < b"/></scene>');
  assert.deepEqual(
    [attributeOf(model, 'src'), attributeOf(model, 'id'), attributeOf(label, 'text')],
    ['a.glb?x=1&y=2', 'm', 'a < b'],
  );
});

test('tags are listed from an element down, without those that are skipped', () => {
  const text = '<!-- <a/> --><scene><joint><dof/><cube><dof/></cube><dof/></joint><texture/></scene>';
  const names = (offset, limit) => tagsFrom(text, offset, (name) => name === 'cube', limit).map(({ name }) => name);
  assert.deepEqual(names(0, 9), ['scene', 'joint', 'dof', 'dof', 'texture']);
  assert.deepEqual(names(0, 2), ['scene', 'joint']);
  assert.deepEqual(names(text.indexOf('<joint'), 9), ['joint', 'dof', 'dof']);
});

test('an edit changes one attribute, or adds one child, and nothing else', () => {
  const text = '<scene>\n  <Cube ID = \'a\'\n    size="2" />\n</scene>';
  const [, cube] = allTags(text);
  assert.equal(withAttribute(text, cube, 'id', '<b>&'), text.replace("'a'", '"&lt;b>&amp;"'));
  assert.equal(withAttribute(text, cube, 'size', ''), text.replace('\n    size="2"', ''));
  assert.equal(withAttribute(text, cube, 'color', 'red'), text.replace(' />', ' color="red" />'));
  assert.equal(withAttribute(text, cube, 'color', ''), text);
  assert.equal(withChild(text, cube, '<body/>'), text.replace(' />', '>\n    <body/>\n  </Cube>'));
});
