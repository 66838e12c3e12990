import { ARCHIVE, END, EVIDENCE, START } from './protocol.ts';
import { edgesOf, type Route, repairerOf } from './protocol-route.ts';

/** Mermaid reads quotes, tags, backticks, `%%` and `direction TB` even inside a label, so their signs become entities. */
function quoted(text: string): string {
  const plain = text.replace(/\s+/g, ' ').trim();
  return `"${plain.replace(/[^\p{L}\p{M}\p{N} ,.?!'/-]|(?<=direction) /gu, (sign) => `#${sign.codePointAt(0)};`)}"`;
}

/** A Mermaid flowchart. Its nodes are numbered, because an id such as `graph` or `class` is a keyword there. */
export function mermaidOf(route: Route, failure: string): string {
  const { nodes } = route;
  const keys = new Map(nodes.map(({ id }, index) => [id, `n${index + 1}`])).set(END, EVIDENCE);
  const fails = `-. ${quoted(failure)} .->`;
  const lines = [
    `${START}([${quoted(START)}]) --> n1`,
    ...nodes.map(({ id, title = id, questions }) =>
      questions.length ? `${keys.get(id)}{{${quoted(title)}}}` : `${keys.get(id)}[${quoted(title)}]`,
    ),
    `${EVIDENCE}([${quoted(EVIDENCE)}]) --> ${ARCHIVE}([${quoted(ARCHIVE)}])`,
    ...nodes.flatMap(edgesOf).map(({ from, to, kind, label = '' }) => {
      const arrow = { success: '-->', failure: fails, answer: `-- ${quoted(label)} -->` }[kind];
      return `${keys.get(from)} ${arrow} ${keys.get(to)}`;
    }),
    `${EVIDENCE} ${fails} ${keys.get(repairerOf(route))}`,
  ];
  return ['flowchart TD', ...lines.map((line) => `  ${line}`)].join('\n');
}
