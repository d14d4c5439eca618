// What a cube costs in a tree of a million, beside the usual tree.
import { contestants } from './race.js';
import { figure, median, printTable } from './report.js';

const [fwgl] = contestants;

export async function raceMillion(arena) {
  console.log('\nA million cubes');
  const rows = [['turning', 'cubes', 'build ms', 'CPU ms', 'ns a cube', 'wasm bytes a cube', 'script bytes a cube']];
  const empty = await arena.enter(fwgl, { cubes: 1 });
  await empty.time(1);
  const base = await empty.memory();
  await empty.page.close();

  for (const everyCube of [false, true]) {
    const runners = [];
    for (const cubes of [32_767, 1_048_575])
      runners.push({ cubes, times: [], ...(await arena.enter(fwgl, { cubes, everyCube })) });
    for (const runner of runners) await runner.time(6);
    for (let round = 0; round < 3; round++)
      for (const runner of runners) runner.times.push(...(await runner.time(3)).map(({ cpu }) => cpu));
    for (const { cubes, built, times, memory, page } of runners) {
      const { wasm, script } = await memory();
      const cpu = median(times);
      const each = [cpu * 1e6, wasm - base.wasm, script - base.script].map((whole) => whole / cubes);
      rows.push([everyCube ? 'every cube' : 'the root', ...[cubes, built, cpu, ...each].map(figure)]);
      await page.close();
    }
  }
  printTable(rows);
}
