// The site's benchmark page. Each contestant has a frame of its own.
import { byPixels } from './likeness.js';
import { contestants, contestantsFor, takeTurns } from './race.js';
import { figure } from './report.js';
import { rendererName, softwareRenderers } from './timer.js';

const trees = [32_767, 2047, 127].flatMap((cubes) =>
  [false, true].map((everyCube) => ({
    title: `${figure(cubes)} cubes, ${everyCube ? 'every cube' : 'the root'} turning`,
    task: { cubes, everyCube },
    entrants: contestants,
  })),
);
const others = Object.entries({
  mixed: '10,000 moving objects over 200 meshes',
  still: '131,071 still objects, and one moving',
  lights: '256 moving point lights',
}).map(([workload, title]) => ({ title, task: { workload }, entrants: contestantsFor(workload) }));
const races = [...trees, ...others];

const [form, status, stages, results] = ['form', 'output', '.stages', '.results'].map((selector) =>
  document.querySelector(`main ${selector}`),
);

function add(parent, tag, textContent = '') {
  return parent.appendChild(Object.assign(document.createElement(tag), { textContent }));
}

async function enter(contestant, task) {
  status.value = `Building the scene in ${contestant.name}…`;
  const holder = add(stages, 'figure');
  const frame = Object.assign(document.createElement('iframe'), { title: contestant.name, src: 'stage.html' });
  await new Promise((resolve) => holder.appendChild(frame).addEventListener('load', resolve));
  add(holder, 'figcaption', contestant.name);
  const runner = await frame.contentWindow.enter(contestant, task);
  // Scaled and not sized, since Babylon.js would take a size in CSS for that of its picture.
  const canvas = frame.contentDocument.querySelector('canvas');
  canvas.style.scale = frame.clientWidth / canvas.width;
  return { ...contestant, ...runner };
}

function describeGpu() {
  const name = rendererName();
  return softwareRenderers.test(name) ? `${name}, which is software and no GPU` : name;
}

function show(title, runners, gpu) {
  // A page's clock may tick only once in a millisecond, which spoils a median of short times but not their mean.
  const mean = ({ samples }, kind) => samples.reduce((sum, sample) => sum + sample[kind], 0) / samples.length;
  const ours = mean(runners[0], 'cpu');
  const section = document.createElement('section');
  add(section, 'h2', title);
  const table = add(Object.assign(add(section, 'div'), { className: 'table', tabIndex: 0 }), 'table');
  const head = table.createTHead().insertRow();
  for (const text of ['Contestant', 'CPU ms', "CPU over FWGL's", 'Total ms']) add(head, 'th', text);
  const body = table.createTBody();
  for (const runner of runners) {
    const row = body.insertRow();
    const cpu = mean(runner, 'cpu');
    add(row, 'th', runner.name);
    add(row, 'td', figure(cpu));
    add(row, 'td', ours > 0 ? figure(cpu / ours) : 'Too quick for the clock');
    add(row, 'td', figure(mean(runner, 'total')));
  }
  const odd = runners.filter(({ difference }) => difference > byPixels.most).map(({ name }) => name);
  if (odd.length > 0)
    add(section, 'p', `The pictures differ from three.js's in: ${odd.join('; ')}. Do not compare those times.`);
  add(section, 'p', `Drawn by ${gpu}.`).className = 'caption';
  results.prepend(section);
}

async function race({ title, task, entrants }) {
  const gpu = describeGpu();
  const runners = [];
  for (const contestant of entrants) runners.push(await enter(contestant, task));
  status.value = 'Warming up…';
  let roundTime = 0;
  for (const runner of runners) roundTime += (await runner.time(3))[2].total;
  // About 20 seconds in all, however fast the machine.
  const frames = Math.max(1, Math.min(15, Math.round(1500 / roundTime)));
  const rounds = 10;
  const onRound = (round) => {
    status.value = `Round ${round + 1} of ${rounds}…`;
  };
  show(title, await takeTurns(runners, { warmUp: 3 * frames, rounds, frames }, onRound), gpu);
}

form.scene.append(...races.map(({ title }) => new Option(title)));
form.addEventListener('submit', async (event) => {
  event.preventDefault();
  form.run.disabled = true;
  try {
    await race(races[form.scene.selectedIndex]);
    status.value = 'Done.';
  } catch (error) {
    status.value = `The race could not be run. ${error.message}`;
  }
  stages.replaceChildren();
  form.run.disabled = false;
});
