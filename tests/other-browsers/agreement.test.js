import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { openIn } from '../../scripts/lib/other-browsers.mjs';
import { root } from '../../scripts/lib/shell.mjs';
import { assertAgreement } from '../support/assert-agreement.js';
import { html, serve } from '../support/server.js';

const program = `<script type="module">
  import { Cube, Material, Scene, Shader } from 'fwgl';
  import { compareRenderers } from '/support/agreement.js';
  const results = await compareRenderers().catch((error) => ({ error: String(error) }));
  const scene = new Scene();
  const shader = new Shader('void surface(inout Surface s) {\\n  s.color = nothing;\\n}');
  scene.addObject(new Cube({ material: new Material({ shader }) }));
  scene.draw(document.createElement('canvas'));
  fetch('/report?' + encodeURIComponent(JSON.stringify({ results, fault: scene.warnings[0]?.message })));
</script>`;

for (const name of ['Firefox', 'WebKit']) {
  test(`in ${name}, WebGL2 and the CPU draw alike, and a shader's fault has its line`, {
    timeout: 240_000,
  }, async (t) => {
    const folders = {
      '/fwgl/': join(root, 'dist'),
      '/support/': join(root, 'tests/support'),
      '/scenes/': join(root, 'scenes'),
    };
    const server = await serve({ routes: { '/': html(program) }, folders });
    t.after(server.close);
    const report = new Promise((resolve) => {
      server.routes['/report'] = (response) =>
        resolve(JSON.parse(decodeURIComponent(response.end().req.url.split('?')[1])));
    });
    t.after(await openIn(name, server.url));
    const { results, fault } = await report;
    assertAgreement(t, results);
    assert.match(fault, /^Shader, line 2: 'nothing'/);
  });
}
