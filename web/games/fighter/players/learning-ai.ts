// The game's AI. It trains a Learner on what both fighters do, and asks it for each choice.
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
/** The weight of what it sees its enemy do, which is weaker evidence than its own experience. */
const enemyWeight = 0.3;
/** Later rewards are discounted by half for each of this many steps. */
const halfLife = 20;

export class LearningAi {
  readonly learner: Learner<keyof Situation, Choice>;
  /** The average outcome of each situation. With one action and no next state, Q-learning is a running average. */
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

  /** All that it has learnt, by storage name. The choices' utilities are relative to the baseline, so keep both. */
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
    // The 'sum' method does not look ahead, so an action is given its discounted return. Sums would also favour
    // whatever is done most often, so it is given only its advantage over the baseline.
    const outcome = later.reduce(
      (sum, action) => sum + action.reward * 0.5 ** ((action.began - began) / halfLife),
      reward,
    );
    this.learner.observe(situation, choice, (outcome - this.#baseline.utilities(situation).any) * weight);
    this.#baseline.learningRate = baselineRate * weight;
    this.#baseline.observe(situation, 'any', outcome);
  }
}
