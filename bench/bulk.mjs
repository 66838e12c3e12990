// Text of a given size, for documents that must grow.
export const range = (count) => Array.from({ length: Math.max(count, 0) }, (_, index) => index);

const sentence = (n) =>
  `Note ${n} says that a **share** of \`${n}\` cents is paid [in full](https://example.invalid/${n}).`;

/** Each gives a piece by its number, and may have a text that comes first. */
const SHAPES = {
  sections: { piece: (n) => `### Remark ${n}\n\n${sentence(n)}\n\n` },
  list: { piece: (n) => `- ${sentence(n)}\n` },
  table: { head: '| Number | Remark |\n| --- | --- |\n', piece: (n) => `| ${n} | ${sentence(n)} |\n` },
  line: { piece: (n) => `${sentence(n)} ` },
};

/** A section that asks for nothing, shared equally among many sections, one long list, a long table and one long line. */
export function background({ bytes = 0 }) {
  const parts = Object.values(SHAPES).map(({ head = '', piece }, _index, shapes) => {
    let text = head;
    for (let n = 0; text.length < bytes / shapes.length; n++) text += piece(n);
    return text;
  });
  return bytes ? `\n# Background\n\n${parts.join('\n\n')}\n` : '';
}

export const example = (n) =>
  `A bill of ${n + 2000} cents among 3 people gives shares that add up to it, with the largest one first.`;

/** In the form that Native and OpenSpec share. `more` is a line that each scenario begins with. */
export const requirements = (count, more = () => '') =>
  range(count)
    .map(
      (n) =>
        `### Requirement: bill.${n} Rule ${n}\nThe library SHALL split a bill of ${n} cents.\n\n#### Scenario: Bill ${n}\n${more(n)}- WHEN ${n} cents are split\n- THEN the shares add up to ${n}\n\n`,
    )
    .join('');
