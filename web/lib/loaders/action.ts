import { type Action, actionDeclarations } from '../animation/action.js';
import { loadAnimation } from '../animation/start.js';
import { withErrorContext } from '../errors.js';
import { locate, nameOf } from '../files.js';
import { engine, loadEnginePart, native } from '../native/engine.js';
import { toUtf8 } from '../text.js';
import { Load, type LoadOptions } from './load.js';

/**
 * Loads a V-ART action file, of any generation, for {@link Animatable.play}.
 * @param url - In Node, a path serves too.
 * @public
 */
export async function loadAction(url: string | URL, options?: LoadOptions): Promise<Action> {
  const file = locate(url);
  const { bytes } = await Load.run(options, async (load) => {
    const [fetched] = await load.waitFor(Promise.all([load.read(file), loadEnginePart('xml'), loadAnimation()]));
    load.finish();
    return fetched;
  });
  return withErrorContext(nameOf(file), () => {
    engine.sendBytes(toUtf8(bytes));
    native.readAction();
    const words = engine.receive().text();
    engine.sendText(words);
    native.describeAction();
    const answer = engine.receive();
    const action = {
      name: answer.text(),
      duration: answer.number(),
      joints: [...new Set(answer.rest(() => answer.text()))],
    };
    actionDeclarations.set(action, words);
    return action;
  });
}
