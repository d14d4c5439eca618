import { loadCases } from './load-files.js';

/** Yields each case with the samples of FWGL, of FWGL on the same scene as an archive, and of three.js. */
export async function* raceLoaders(arena, { scale = 1, rounds = 7, only = /./ } = {}) {
  for (const { name, loader, ours, theirs } of loadCases(scale).filter((each) => only.test(each.name))) {
    const file = await ours();
    const runners = {
      fwgl: await arena.enterLoader('fwgl', file),
      archive: await arena.enterLoader('fwgl', file, true),
      three: await arena.enterLoader('three', theirs ? await theirs() : file),
    };
    const samples = { fwgl: [], archive: [], three: [] };
    // The first round is a warm-up.
    for (let round = 0; round <= rounds; round++) {
      for (const [key, runner] of Object.entries(runners)) {
        const sample = await runner.load(loader);
        if (round > 0) samples[key].push(sample);
      }
    }
    for (const runner of Object.values(runners)) await runner.page.close();
    yield { name, bytes: file.length, ...samples };
  }
}
