// The download of <fwgl-scene> beside that of <model-viewer>.
import { elementDownload, elementScripts, totalOf } from '../support/element-download.js';
import { figure, printTable } from './report.js';

export async function raceElements({ browser, server }) {
  console.log('\nWhat a page with one element and a glTF model downloads after Vite, gzipped, less the model');
  const rows = [['', 'kB']];
  for (const tag of Object.keys(elementScripts)) {
    const page = await browser.newPage();
    const sizes = await elementDownload(tag, server, (url) => page.goto(url).then(() => page));
    await page.close();
    rows.push([`<${tag}>`, figure(totalOf(sizes) / 1000)]);
    rows.push(...Object.entries(sizes).map(([name, size]) => [`  ${name}`, figure(size / 1000)]));
  }
  printTable(rows);
}
