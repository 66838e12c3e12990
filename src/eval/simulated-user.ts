import { type Language, say } from '../../content/index.ts';
import type { Task } from './manifest.ts';
import type { Target } from './target.ts';

/** A question counts only near the end of a message: one further up is the agent thinking aloud. */
const CLOSING_LINES = 8;
const QUESTION = /[?？][*_"')）]*(?:\s|$)|？|ASK USER|\bplease (?:confirm|choose|approve|reply)|请(?:确认|选择|回复)/i;

/** The reply to an agent's message, or null when the conversation is over. */
export type SimulatedUser = (message: string) => Promise<string | null>;

/** A script, not a model: every treatment meets the same user. `isAwaited` is whether a workflow waits for an answer. */
export function simulatedUser(
  { manifest: { interaction }, skill }: Target,
  task: Task,
  language: Language,
  isAwaited: () => Promise<boolean>,
): SimulatedUser {
  const answers = [...task.answers, ...interaction.answers];
  const usual = task.user ?? interaction.user;
  const mode = interaction.mode ?? (!skill || answers.length || usual ? 'auto_user' : 'none');
  const given = new Set<object>();
  return async (message) => {
    if (mode === 'none') return null;
    const closing = message
      .split('\n')
      .filter((line) => line.trim())
      .slice(-CLOSING_LINES);
    const matching = answers.filter(({ when }) => new RegExp(when, 'i').test(message));
    // A closing summary often repeats the words of a question, so an answer is repeated only when it is asked for.
    const unused = matching.find((answer) => !given.has(answer));
    if (unused) given.add(unused);
    else if (!QUESTION.test(closing.join('\n')) && !(await isAwaited())) return null;
    return (unused ?? matching[0])?.say ?? usual ?? say(language, { id: 'eval-user-agrees' });
  };
}
