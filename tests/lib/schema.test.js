// Every attribute of engine/schema reaches XML, archives, the XSD, TypeScript and the editor, with nothing else written.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { Color, init, loadScene, Point4D, Texture, writeArchive, XMLReader, XMLWriter } from 'fwgl';
import { PNG } from 'pngjs';
import { isNullable, isRequired, readSchema, valueTypeOf, withDescendants } from '../../scripts/lib/schema/read.mjs';
import { root } from '../../scripts/lib/shell.mjs';
import { builtListing } from '../../scripts/lib/types.mjs';
import { fwglError } from '../support/expect.js';
import { schemaErrors } from '../support/validate.js';

await init();
const schema = await readSchema();
const { kinds, systemComponents } = schema;
const read = (path) => readFileSync(join(root, path), 'latin1');
const image = `data:image/png;base64,${PNG.sync.write(new PNG({ width: 1, height: 1 })).toString('base64')}`;
const widths = { pair: 2, triple: 3, color: 3 };
/** For attributes with a syntax of their own. */
const specialSamples = {
  data: { sku: [1, 'a'] },
  uniforms: 'amount: 2',
  swell: [1, 20, 30, 0.5],
  dash: [4, 2],
  clipPlanes: [{ point: [1, 2, 3], normal: [0, 1, 0] }],
  path: '0 0 0, 1 2 3',
  holes: '1 1, 2 1, 1 2',
  profile: '1 0, 3 0, 1 3',
};

/** A valid value that is not the default. */
function sampleOf(name, attribute) {
  const { min = -Infinity, max = Infinity, above = -Infinity, below = Infinity } = attribute;
  const type = valueTypeOf(attribute);
  const fits = (each) => each >= min && each <= max && each > above && each < below;
  const number = [3, 1, 0.25, 300, 30, -3, 0].find((each) => fits(each) && ![attribute.default].flat().includes(each));
  const word = schema.choicesOf(attribute)?.findLast((each) => each !== attribute.default) ?? 'word';
  if (name in specialSamples) return specialSamples[name];
  if (type === 'numbers') return [number, number / 2, number].map((each) => Math.max(each, min));
  if (type in widths) return new Array(widths[type]).fill(type === 'color' ? 0.25 : number);
  const samples = { flag: !attribute.default, choice: word, text: word, words: [word], address: image, texture: image };
  return samples[type] ?? number;
}

const numbersOfPlane = (each) => (each.normal ? [...each.point, ...each.normal] : each);
const jsonText = (value) => JSON.stringify(value).replaceAll('"', '&quot;');
const attributeText = (name, attribute, value) =>
  ` ${attribute.xml ?? name}="${name === 'data' ? jsonText(value) : [value].flat().flatMap(numbersOfPlane).join(' ')}"`;

/** A value of any type as numbers or text, so that those of the schema and of an accessor can be compared. */
function plain(value, { type, accessors }) {
  if (/PointList$/.test(accessors)) return String(value).match(/\d+/g);
  if (accessors === 'frustumCamera') return value?.id ?? value ?? '';
  if (accessors === 'nodeData') return value || {};
  if (value instanceof Texture) return image;
  if (value instanceof Color || value instanceof Point4D) return value.toArray().slice(0, widths[type]);
  if (typeof value === 'number' && /pair|triple/.test(type)) return new Array(widths[type]).fill(value);
  return type === 'color' && Array.isArray(value) ? value.slice(0, 3) : value;
}

/** A scene with one such element, and how to find the object that has its properties. */
function placeOf(element) {
  const node = (scene) => scene.objects[0];
  if (element === 'scene') return { text: (given) => `<scene${given}/>`, find: (scene) => scene };
  const inScene = (text) => `<scene>${text}</scene>`;
  if (element === 'material' || element === 'texture') {
    const source = element === 'texture' ? ` src="${image}"` : '';
    return {
      text: (given) => inScene(`<cube><${element}${source}${given}/></cube>`),
      find: (scene) => node(scene)[element],
    };
  }
  if (element === 'frustum') return { text: (given) => inScene(`<frustum${given}/><camera id="word"/>`), find: node };
  const component = systemComponents[element];
  if (!component || component.isNode) {
    const source = element === 'model' ? ' src="data:application/xml,%3Cscene/%3E"' : '';
    const content = element === 'joint' ? '<dof/><dof/><dof/>' : '';
    const positions = /^(mesh|lines|points)$/.test(element) ? ' positions=""' : '';
    return { text: (given) => inScene(`<${element}${source}${positions}${given}>${content}</${element}>`), find: node };
  }
  const tag = (given) => {
    const missing = Object.entries(component.attributes).filter(
      ([name, each]) => isRequired(each) && !given.includes(` ${name}=`),
    );
    const content = element === 'machine' ? '<state name="word"/>' : '';
    return `<${element}${missing.map(([name]) => ` ${name}=""`).join('')}${given}>${content}</${element}>`;
  };
  return component.on === 'scene'
    ? { text: (given) => inScene(tag(given)), find: (scene) => scene.components[0] }
    : { text: (given) => inScene(`<label>${tag(given)}</label>`), find: (scene) => node(scene).components[0] };
}

const validTexts = [];

for (const [element, { attributes }] of Object.entries({ ...kinds, ...systemComponents })) {
  test(`<${element}> keeps each attribute through XML, code and an archive`, async (t) => {
    const { text, find } = placeOf(element);
    const open = async (loading) => {
      const scene = await loading;
      t.after(() => scene.dispose());
      assert.deepEqual(
        scene.warnings.filter(({ message }) => /attribute/.test(message)),
        [],
      );
      return scene;
    };
    const parse = (xml) => open(new XMLReader().parseText(xml));
    for (const [name, attribute] of Object.entries(attributes)) {
      const sample = sampleOf(name, attribute);
      const holds = (scene, value, how) =>
        assert.deepEqual(plain(find(scene)[name], attribute), plain(value, attribute), `${name}, ${how}`);
      const typed = text(attributeText(name, attribute, sample));
      const scene = await parse(typed);
      const stored = await open(loadScene(await writeArchive(scene, { onWarning() {} })));
      // A scene from an archive has no text to keep, so all of this is written anew.
      const written = new XMLWriter().write(stored, { onWarning() {} });
      validTexts.push(typed, written);
      if (name !== 'shader') assert.match(written, new RegExp(` ${attribute.xml ?? name}="`), name);
      if (attribute.class === null && (attribute.type === 'texture' || !(name in find(scene)))) continue;
      holds(scene, sample, 'from XML');
      holds(stored, sample, 'from an archive');
      holds(await parse(written), sample, 'from written XML');

      const fresh = await parse(text(''));
      // A colour's name is left to the tests of colours.
      const hasPlainDefault =
        !isRequired(attribute) && !(attribute.type === 'color' && /^[#a-z]/.test(attribute.default ?? 0));
      if (hasPlainDefault) holds(fresh, attribute.default, 'by default');
      find(fresh)[name] = attribute.type === 'texture' ? new Texture(sample) : sample;
      holds(await parse(new XMLWriter().write(fresh)), sample, 'from code');
    }
  });
}

test('the XSD accepts all that those tests typed and wrote', async () => {
  assert.ok(validTexts.length > 0);
  assert.deepEqual(await schemaErrors(validTexts), []);
});

test('a number outside its range is refused by the reader, and by the XSD unless it may be "none"', async () => {
  const checked = [];
  for (const [element, { attributes }] of Object.entries({ ...kinds, ...systemComponents })) {
    for (const [name, attribute] of Object.entries(attributes)) {
      const { type, min, max, above, below } = attribute;
      if (type !== 'number' && type !== 'whole') continue;
      for (const wrong of [min - 1, max + 1, above, below].filter(Number.isFinite)) {
        const text = placeOf(element).text(attributeText(name, attribute, wrong));
        await assert.rejects(new XMLReader().parseText(text), fwglError('INVALID_SCENE', /must be/), text);
        if (!isNullable(attribute)) checked.push(text);
      }
    }
  }
  const errors = (await schemaErrors(checked)).join('\n');
  assert.deepEqual(
    checked.filter((_, i) => !new RegExp(`^${i}\\.xml:`, 'm').test(errors)),
    [],
  );
});

test("the XSD takes the names of animation's attributes and of every child element's, and no others", async () => {
  const tagOf = (name, { attributes, lists = {} }) => {
    const given = Object.entries(attributes).map(([key, each]) => attributeText(key, each, sampleOf(key, each)));
    const children = Object.values(lists).map((list) => tagOf(list.name, list));
    return `<${name}${given.join('')}>${children.join('')}</${name}>`;
  };
  const parents = { dof: 'joint', override: 'model src=""' };
  const texts = Object.entries({ ...schema.animationComponents, ...schema.records, ...systemComponents }).map(
    ([name, element]) => {
      if (name === 'postEffect') return `<scene>${tagOf(name, element)}</scene>`;
      const parent = parents[name] ?? 'mesh';
      return `<scene><${parent}>${tagOf(name, element)}</${parent.split(' ')[0]}></scene>`;
    },
  );
  assert.deepEqual(await schemaErrors(texts), []);
  assert.match((await schemaErrors(['<scene><clip><track colour="1"/></clip></scene>']))[0], /colour/);
});

test("the package's types have a property and an option for each attribute", () => {
  const listing = readFileSync(builtListing, 'utf8');
  const declaration = (name) =>
    listing.match(
      new RegExp(`^(export )?(abstract )?(class|interface|type) ${name}(_\\d)?\\b.*?(^\\}|;$\n\n)`, 'ms'),
    )?.[0] ?? '';
  const elements = withDescendants({ ...kinds, ...schema.animationComponents, ...systemComponents });
  for (const [element, described] of elements) {
    for (const [name, attribute] of Object.entries(described.attributes)) {
      const { class: owners = described.class, options = described.options } = attribute;
      if (owners === null) continue;
      const [owner] = [owners].flat();
      const member = new RegExp(`^ +(get |readonly )?${name}[?:(]`, 'm');
      if (owner) assert.match(declaration(owner), member, `${element} ${name}`);
      if (options) assert.match(declaration(options), member, `${element} ${name}`);
      if (described.inlineOptions && attribute.options === undefined)
        assert.match(declaration(owner) + declaration(`${owner}Options`), new RegExp(`'${name}'|${name}\\?`), name);
    }
  }
});

test("the editor's table has each attribute", () => {
  const table = JSON.parse(read('build/properties.json'));
  for (const [element, { attributes }] of Object.entries({ ...kinds, ...systemComponents })) {
    const { properties, maps = [] } = table.kinds[element] ?? table.components[element];
    assert.deepEqual([...properties.map(({ name }) => name), ...maps].sort(), Object.keys(attributes).sort(), element);
  }
  for (const [element, { attributes }] of withDescendants(schema.animationComponents))
    assert.deepEqual(table.attributeNames[element], Object.keys(attributes), element);
});

test("no script or wasm has the documentation, and only a system's own script has its attributes", () => {
  const shipped = readdirSync(join(root, 'dist')).filter((name) => /\.(js|wasm)$/.test(name));
  const filesWith = (text) => shipped.filter((name) => read(`dist/${name}`).includes(text));
  assert.deepEqual(filesWith(kinds.camera.attributes.fovY.doc), []);
  assert.deepEqual(filesWith(systemComponents.body.attributes.friction.doc), []);
  assert.deepEqual(filesWith('angularDamping'), ['fwgl-physics.js', 'fwgl-physics.node.js']);
});
