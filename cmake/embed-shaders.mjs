// Prints each GLSL file that it is given as a minified C++ string.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { GlslMinify } from 'webpack-glsl-minify/build/minify.js';

for (const file of process.argv.slice(2)) {
  // Names stay, since the files are joined to each other and to users' shaders.
  const { sourceCode } = await new GlslMinify({ preserveAll: true, preserveDefines: true }).execute(
    readFileSync(file, 'utf8'),
  );
  const name = basename(file, '.glsl').replace(/-(.)/g, (_, letter) => letter.toUpperCase());
  console.log(`constexpr const char* ${name}Shader = R"glsl(\n${sourceCode}\n)glsl";`);
}
