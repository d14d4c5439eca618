// Connects the rules, the players, the 3D view and the page. The state machine of the game's phases is in arena.xml.
import { Input, Machine, World } from 'fwgl/game';
import type { Translator } from 'fwgl/locale';
import { listKeys, makeInput } from './page/controls.js';
import { find } from './page/dom.js';
import { HeatMap } from './page/heat-map.js';
import { Hud } from './page/hud.js';
import { MemoryStore } from './page/memory-store.js';
import { Menu, type Player } from './page/menu.js';
import { type Choice, driverFor, type Policy } from './players/bot.js';
import { LearningAi } from './players/learning-ai.js';
import { scripts } from './players/scripts.js';
import { situationOf } from './players/situation.js';
import { Match, type Result } from './rules/match.js';
import { isAttack, moveNames } from './rules/moves.js';
import type { Arena } from './view/arena.js';
import { MatchView } from './view/match-view.js';

export class Game {
  readonly #strings: Translator;
  readonly #canvas: HTMLCanvasElement;
  readonly #world: World;
  readonly #phases: Machine;
  readonly #view: MatchView;
  readonly #hud: Hud;
  readonly #heatMap: HeatMap;
  readonly #menu: Menu;
  readonly #ai = new LearningAi();
  readonly #memoryStore = new MemoryStore(this.#ai);
  readonly #policies: Partial<Record<Player, Policy>> = { ...scripts, ai: this.#ai.policy };
  #match = new Match();
  #inputs: Input[] = [];
  #wins = [0, 0];
  #known: Choice[] = [];
  #learn = (): void => {};
  #hideTouchControls = (): void => {};

  constructor(arena: Arena, canvas: HTMLCanvasElement, strings: Translator) {
    const { scene } = arena;
    this.#strings = strings;
    this.#canvas = canvas;
    this.#world = new World(scene, { seed: Date.now() % 2 ** 31 });
    this.#phases = Machine.of(scene) as Machine;
    this.#view = new MatchView(arena, canvas);
    this.#hud = new Hud(strings);
    this.#heatMap = new HeatMap(strings);
    const buttons = { pause: 'Escape P PadStart', previous: 'PadUp', next: 'PadDown', accept: 'PadA' };
    const menuInput = new Input(scene, { buttons });
    this.#menu = new Menu(strings, menuInput, {
      resume: () => this.#pause(false),
      start: () => this.#start(),
      choose: () => this.#showTitle('intro'),
      clear: () => {
        this.#memoryStore.clear();
        this.#showTitle(this.#memoryStore.problem ? 'cleared-for-now' : 'cleared');
      },
    });

    this.#phases.on('fight', { enter: () => this.#view.play('gong'), step: () => this.#step() });
    this.#phases.on('result', { enter: () => this.#showResult() });
    this.#world.every(0.25, () => this.#drawMemory());
    menuInput.onPress('pause', () => this.#menu.isAsking || this.#pause(!this.#world.paused));
    find('#pause').onclick = () => this.#pause(!this.#world.paused);
    document.addEventListener('visibilitychange', () => document.hidden && this.#pause(true));
    window.addEventListener('pagehide', () => this.#memoryStore.save());
    strings.on('change', () => this.#labelControls());
    this.#showTitle('intro');
  }

  /** @param seconds - Of real time. */
  frame(seconds: number): void {
    const isFastForward = this.#people === 0 && !this.#menu.isOpen && find<HTMLInputElement>('#fast').checked;
    this.#view.speed = isFastForward ? 5 : 1;
    this.#view.frame(this.#match, seconds);
    this.#hud.draw(this.#match);
  }

  get #people(): number {
    return this.#inputs.filter(({ driver }) => !driver).length;
  }

  /** Puts two fresh fighters in the ring. */
  #setUp(): void {
    const { players } = this.#menu;
    const match = new Match();
    const people = players.filter((player) => !this.#policies[player]).length;
    this.#match = match;
    this.#inputs = match.fighters.map((fighter, side) => {
      const input = makeInput(this.#view.avatars[side].node, side, people);
      const policy = this.#policies[players[side]];
      if (policy) input.driver = driverFor(policy, fighter, match, () => this.#world.random.next());
      return input;
    });
    const hasEnemy = players[0] !== 'ai' && players[1] === 'ai';
    this.#learn = this.#ai.watch(match, hasEnemy ? match.fighters[0] : undefined);
    this.#known = this.#ai.learner.known;
    this.#world.paused = false;
    this.#view.begin(match);
    this.#hud.label(players, this.#wins);
    this.#labelControls();
    this.#drawMemory();
    document.body.dataset.people = String(people);
  }

  #labelControls(): void {
    listKeys(this.#strings, this.#people);
    this.#hideTouchControls();
    const labels = Object.fromEntries(['move', ...moveNames].map((name) => [name, this.#strings.t(name)]));
    if (this.#people > 0) this.#hideTouchControls = this.#inputs[0].attach(this.#canvas, { labels });
  }

  #showTitle(text: string): void {
    this.#wins = [0, 0];
    this.#setUp();
    this.#phases.go('title');
    this.#hud.announce(null);
    this.#menu.open('title', 'title', text);
  }

  #start(): void {
    this.#setUp();
    this.#phases.go('ready');
    this.#hud.announce('ready');
    this.#menu.close();
    if (this.#menu.players[0] === 'ai' && !this.#known.some(isAttack)) this.#showTitle('idle');
  }

  #pause(isPaused: boolean): void {
    if (this.#phases.state === 'title' || this.#phases.state === 'result') return;
    this.#world.paused = isPaused;
    this.#memoryStore.save();
    if (isPaused) this.#menu.open('pause', 'paused', null);
    else this.#menu.close();
  }

  #step(): void {
    const match = this.#match;
    match.step(this.#inputs);
    this.#learn();
    this.#view.step(match);
    if (match.steps === 1) this.#hud.announce('fight');
    if (match.steps === 30) this.#hud.announce(null);
    for (const event of match.events) if (event.type === 'refusal') this.#hud.hint(`refused-${event.reason}`);
    if (!match.result) return;
    const { winner, reason } = match.result;
    if (winner) this.#wins[match.fighters.indexOf(winner)]++;
    this.#hud.label(this.#menu.players, this.#wins);
    this.#hud.announce(reason);
    this.#memoryStore.save();
    this.#phases.go('ending');
  }

  #showResult(): void {
    if (this.#people === 0) {
      this.#start();
      return;
    }
    const { winner } = this.#match.result as Result;
    const heading = winner ? `won-${this.#menu.players[this.#match.fighters.indexOf(winner)]}` : 'draw';
    this.#hud.announce(null);
    this.#memoryStore.save();
    this.#menu.open('result', heading, this.#memoryStore.problem ? 'remembers-for-now' : 'remembers');
  }

  #drawMemory(): void {
    this.#heatMap.draw(this.#ai, situationOf(this.#match.fighters[1], this.#match));
    const { known } = this.#ai.learner;
    const learnt = moveNames.find((move) => known.includes(move) && !this.#known.includes(move));
    if (learnt) {
      this.#known.push(learnt);
      this.#hud.hint('learnt', { move: this.#strings.t(learnt) });
      this.#view.play('learnt');
    }
    find('#problem').hidden = !this.#memoryStore.problem;
    this.#strings.show(find('#problem'), this.#memoryStore.problem);
  }
}
