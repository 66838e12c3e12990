import { type Language, say } from '../../content/index.ts';
import type { Task } from './manifest.ts';
import type { Target } from './target.ts';

/** A question counts only near the end of a message: one further up is the agent thinking aloud. */
const CLOSING_LINES = 8;
const QUESTION =
  /\?[*_"')]*(?:\s|$)|？|ASK USER|\btell me\b|\bplease (?:confirm|choose|approve|reply|clarify|specify)|\blet me know (?!if\b)|请(?:确认|选择|回复|告诉)/i;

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
    // An answer is earned by asking: a summary that only mentions its subject would be handed a requirement for free.
    if (!QUESTION.test(closing.join('\n')) && !(await isAwaited())) return null;
    const matching = answers.filter(({ when }) => new RegExp(when, 'i').test(message));
    const unused = matching.filter((answer) => !given.has(answer));
    for (const answer of unused) given.add(answer);
    const reply = (unused.length ? unused : matching).map((answer) => answer.say).join('\n\n');
    return reply || (usual ?? say(language, { id: 'eval-user-agrees' }));
  };
}
