// What a cube costs in a tree of a million, beside the usual tree.
import { contestants } from './race.js';
import { figure, median, printTable } from './report.js';

const [fwgl] = contestants;

/** The benchmark's own program keeps three angles for each cube. They are no part of what a cube costs. */
const spinBytes = 3 * Float64Array.BYTES_PER_ELEMENT;

export async function raceMillion(arena) {
  console.log('\nA million cubes, and the bytes that each takes');
  const rows = [['turning', 'cubes', 'build ms', 'CPU ms', 'ns a cube', 'wasm in use', 'wasm taken', 'script']];
  const empty = await arena.enter(fwgl, { cubes: 1 });
  await empty.time(1);
  const base = await empty.memory();
  await empty.page.close();

  for (const everyCube of [false, true]) {
    const runners = [];
    for (const cubes of [32_767, 1_048_575])
      runners.push({ cubes, times: [], ...(await arena.enter(fwgl, { cubes, everyCube })) });
    // In software, a million cubes' triangles take a quarter of a minute. So only the last frame has them.
    for (const runner of runners) await runner.timeScript(20);
    for (let round = 0; round < 7; round++)
      for (const runner of runners) runner.times.push(...(await runner.timeScript(5)));
    for (const { cubes, built, times, memory, picture, page } of runners) {
      const used = await memory();
      used.script -= cubes * spinBytes;
      const cpu = median(times);
      const each = [cpu * 1e6, ...['wasm', 'heap', 'script'].map((kind) => used[kind] - base[kind])];
      const figures = [cubes, built, cpu, ...each.map((whole) => whole / cubes)];
      rows.push([everyCube ? 'every cube' : 'the root', ...figures.map(figure)]);
      if (!(await picture()).some((value, i) => i % 4 < 3 && value > 0))
        throw new Error(`${cubes} cubes drew nothing.`);
      await page.close();
    }
  }
  printTable(rows);
}
