import { type Language, say } from '../../content/index.ts';
import type { Task } from './manifest.ts';
import type { Target } from './target.ts';

/** A question counts only near the end of a message: one further up is the agent thinking aloud. */
const CLOSING_LINES = 8;
const QUESTION =
  /\?[*_"')]*(?:\s|$)|？|ASK USER|\btell me\b|\bplease (?:confirm|choose|approve|reply|clarify|specify)|\blet me know (?!if\b)|请(?:确认|选择|回复|告诉)/i;
const CODE = /^ *```[\s\S]*?^ *```|`[^`\n]+`/gm;
const COURTESY =
  /\banything else(?: (?:that )?(?:you(?:'d| would)? (?:need|want|like)|I can (?:do|help))[\w ]{0,20})?\?|还有(?:其他|别的|什么)(?:需要|问题)[^。？\n]{0,8}？/gi;
/** A question with one of these is about what came before it. */
const POINTS_BACK =
  /\b(?:which|this|that|these|those|above|options?|confirm|approve|choose|prefer|agree|correct|right|ok(?:ay)?)\b|ASK USER|[哪这]|以上|上述|确认|选择/i;

/** What a message asks about: all from its first paragraph with a question, or from its start if that points back. */
function askedIn(message: string): string {
  const paragraphs = message.split(/\n\s*\n/);
  const asked = paragraphs
    .slice(
      Math.max(
        0,
        paragraphs.findIndex((each) => QUESTION.test(proseOf(each))),
      ),
    )
    .join('\n\n');
  return POINTS_BACK.test(asked) ? message : asked;
}

const proseOf = (text: string): string => text.replace(CODE, 'code').replace(COURTESY, '');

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
    const closing = proseOf(message)
      .split('\n')
      .filter((line) => line.trim())
      .slice(-CLOSING_LINES);
    // An answer is earned by asking: a summary that only mentions its subject would be handed a requirement for free.
    if (!QUESTION.test(closing.join('\n')) && !(await isAwaited())) return null;
    const asked = askedIn(message);
    const matching = answers.filter(({ when }) => new RegExp(when, 'i').test(asked));
    const unused = matching.filter((answer) => !given.has(answer));
    for (const answer of unused) given.add(answer);
    const reply = (unused.length ? unused : matching).map((answer) => answer.say).join('\n\n');
    return reply || (usual ?? say(language, { id: 'eval-user-agrees' }));
  };
}
