import { cancellation, type Prompter, type Question } from './prompter.ts';

/** Numbered lists and typed lines, with no control codes. `read` gives null when the user breaks off. */
export function plainPrompter(read: () => Promise<string | null>, print: (text: string) => void): Prompter {
  const ask = async <Value extends string>(question: Question<Value>, isSingle: boolean): Promise<Value[]> => {
    const { text, choices, chosen, help } = question;
    const rows = choices.map(({ value, label, hint }, index) => {
      const mark = chosen.includes(value) ? '*' : ' ';
      return `${mark} ${String(index + 1).padStart(2)}. ${label}${hint ? ` (${hint})` : ''}\n`;
    });
    print(`\n${text}\n${rows.join('')}`);
    for (;;) {
      print(`${help.numbers} > `);
      const line = await read();
      if (line === null) throw cancellation();
      const words = line.split(/[\s,，、]+/).filter(Boolean);
      if (!words.length) return chosen;
      if (!isSingle && words.join() === '0') return [];
      const named = words.flatMap(
        (word) => choices.find(({ value }, index) => word === value || word === String(index + 1))?.value ?? [],
      );
      if (named.length === words.length && (!isSingle || named.length === 1)) return [...new Set(named)];
    }
  };
  return {
    begin: (title) => print(`${title}\n`),
    note: (title, lines) => print(`\n${title}\n${lines.map((line) => `  ${line}\n`).join('')}`),
    one: async <Value extends string>(question: Question<Value>) => (await ask(question, true))[0] as Value,
    many: (question) => ask(question, false),
    end: (text) => print(`\n${text}\n`),
  };
}
