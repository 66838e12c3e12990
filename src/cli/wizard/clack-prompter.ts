// A bundle of its own, which only the wizard loads.
import { styleText } from 'node:util';
import { intro, isCancel, log, multiselect, type Option, outro, select } from '@clack/prompts';
import { cancellation, type Prompter, type Question } from './prompter.ts';

const VISIBLE_ROWS = 12;

/** The library's own instructions are in English only. */
function shown<Value extends string>({ text, choices, help }: Question<Value>) {
  return {
    message: `${text}  ${styleText('dim', help.keys)}`,
    options: choices as Option<Value>[],
    maxItems: VISIBLE_ROWS,
    showInstructions: false,
  };
}

function answered<Answer>(answer: Answer): Exclude<Answer, symbol> {
  if (isCancel(answer)) throw cancellation();
  return answer as Exclude<Answer, symbol>;
}

export function clackPrompter(): Prompter {
  return {
    begin: (title) => intro(styleText('bold', title)),
    note: (title, lines) => log.warn([title, ...lines.map((line) => styleText('dim', line))].join('\n')),
    one: async (question) => answered(await select({ ...shown(question), initialValue: question.chosen[0] })),
    many: async (question) =>
      answered(await multiselect({ ...shown(question), initialValues: question.chosen, required: false })),
    end: (text) => outro(text),
  };
}
