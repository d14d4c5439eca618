// The game's AI: a Learner, the events that it is given, and the choices that it is asked for.
import { Learner, type LearningMethod } from 'fwgl/ai';
import type { Fighter } from '../rules/fighter.js';
import type { Match } from '../rules/match.js';
import { type Move, moves } from '../rules/moves.js';
import { ActionRecorder, type RecordedAction } from './action-recorder.js';
import { type Choice, choices, type Policy } from './bot.js';
import { features, type Situation, situationOf } from './situation.js';

/** For Q-learning and SARSA. */
const learningRate = 0.04;
const baselineRate = 0.06;
/** What works for its enemy against it is weaker evidence than what works for itself. */
const enemyWeight = 0.3;
/** The steps after which a later reward counts half. */
const halfLife = 20;

export class LearningAi {
  readonly learner: Learner<keyof Situation, Choice>;
  /** With one action and no next state, Q-learning is a running average: here, of how each situation turns out. */
  readonly #baseline = new Learner({ features, actions: ['any'], method: 'q-learning' });

  constructor(method: LearningMethod = 'sum', seed?: number) {
    const forgetting = method === 'sum' ? 0.005 : 0;
    this.learner = new Learner({
      features,
      actions: choices,
      method,
      seed,
      forgetting,
      epsilon: 0.005,
      discount: 0.85,
    });
  }

  /** All that it has learnt, by name. Its choices are worth little without what is usual, so keep both. */
  get memories(): Record<string, Learner> {
    return { choices: this.learner, usual: this.#baseline };
  }

  readonly policy: Policy = (self, match) => {
    const possible = choices.filter((choice) => !(choice in moves) || self.can(choice as Move));
    return this.learner.choose(situationOf(self, match), possible) ?? 'wait';
  };

  /**
   * Gives a function to call after each step, with which it learns from both fighters.
   * @param enemy - The one that it is playing against, unless it is both or neither.
   */
  watch(match: Match, enemy?: Fighter): () => void {
    const recorders = match.fighters.map(
      (fighter) =>
        new ActionRecorder(fighter, match, (action, later) =>
          this.#learn(action, later, fighter === enemy ? enemyWeight : 1),
        ),
    );
    return () => {
      for (const recorder of recorders) recorder.step();
    };
  }

  clear(): void {
    for (const memory of Object.values(this.memories)) memory.clear();
  }

  #learn({ situation, choice, began, reward }: RecordedAction, later: readonly RecordedAction[], weight: number): void {
    if (this.learner.method !== 'sum') {
      this.learner.learningRate = learningRate * weight;
      this.learner.observe(situation, choice, reward, later[0]?.situation, later[0]?.choice);
      return;
    }
    // Sums do not look ahead, so a deed is given a share of what followed it. And they would favour whatever is done
    // most, so it is given only what it gained over the usual.
    const outcome = later.reduce(
      (sum, action) => sum + action.reward * 0.5 ** ((action.began - began) / halfLife),
      reward,
    );
    this.learner.observe(situation, choice, (outcome - this.#baseline.utilities(situation).any) * weight);
    this.#baseline.learningRate = baselineRate * weight;
    this.#baseline.observe(situation, 'any', outcome);
  }
}
