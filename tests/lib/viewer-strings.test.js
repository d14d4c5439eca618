import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { readTable } from 'fwgl/locale';
import { root } from '../../scripts/lib/shell.mjs';

const { entries } = await readTable(join(root, 'web/viewer/strings.xml'));
const keys = new Set(entries.map(({ key }) => key.replace(/\.other$/, '')));

function filesIn(folder, pattern) {
  const names = readdirSync(join(root, folder), { recursive: true }).filter((name) => pattern.test(name));
  return names.map((name) => readFileSync(join(root, folder, name), 'utf8'));
}

test("every text that the viewer's source names is in its strings.xml", () => {
  const named = [
    ...filesIn('web/viewer', /\.tsx?$/)
      .join()
      .matchAll(/\bt\(\s*(['"])(.*?)\1/g),
    ...filesIn('web/viewer/model', /^(samples|modes)\.ts$/)
      .join()
      .matchAll(/\b(?:name|label|hint): (')(.*?)'/g),
  ].map((found) => found[2]);
  assert.ok(named.length > 300);
  assert.deepEqual(
    named.filter((key) => !keys.has(key)),
    [],
  );
});

test('every paragraph of the lessons is translated, and names the same nodes', () => {
  const idsIn = (text) => text?.match(/"[^"]+"/g) ?? [];
  const paragraphs = filesIn('scenes/lessons', /\.xml$/).flatMap((text) =>
    text.match(/Lesson:(.*?)-->/s)[1].split(/\n\s*\d\. |\n\s*\n(?!\s*\d\. )/),
  );
  assert.ok(paragraphs.length >= 30);
  for (const paragraph of paragraphs.map((each) => each.trim().replace(/\s+/g, ' '))) {
    const text = entries.find(({ key }) => key === paragraph)?.texts.pt;
    assert.ok(text, paragraph);
    assert.deepEqual(idsIn(text), idsIn(paragraph));
  }
});
