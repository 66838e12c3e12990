import type { MessageId } from '../../../content/index.ts';
import type { Route } from '../../documents/protocol-route.ts';
import { type Message, message } from '../../engine/finding.ts';
import type { Definition } from '../definition.ts';
import type { Gate } from '../facts.ts';
import { questionId } from './edge-gates.ts';

// The shared gates speak of code and requirements. A protocol may be about neither.

const QUESTIONS: Record<string, MessageId> = {
  'confirm-shape': 'protocol-ask-start',
  'reconfirm-shape': 'protocol-ask-restart',
};

const OPTIONS: Record<string, MessageId> = {
  'revise-implementation': 'protocol-option-revise',
  'revise-requirements': 'protocol-option-restart',
};

export function wordingOf({ nodes }: Route): NonNullable<Definition['wording']> {
  return (id, option) => {
    const own = nodes.flatMap((node) => node.questions.filter((_, index) => questionId(node, index) === id))[0];
    if (own === undefined) {
      const shared = option ? OPTIONS[option] : QUESTIONS[id];
      return shared && message(shared);
    }
    const { ask, options } = typeof own === 'string' ? { ask: own, options: [] } : own;
    const text = option ? options.find((each) => each.id === option)?.label : ask;
    return text === undefined ? undefined : message('protocol-text', { text: text.replace(/\s+/g, ' ').trim() });
  };
}

/** The same gate, with some lines of its question replaced or, for null, left out. */
export function retold(gate: Gate, lines: Partial<Record<MessageId, MessageId | null>>): Gate {
  const retell = (detail: Message): Message[] => {
    const id = lines[detail.id];
    return id === null ? [] : [{ ...detail, id: id ?? detail.id }];
  };
  return {
    ...gate,
    judge(...args) {
      const outcome = gate.judge(...args);
      if (outcome?.kind !== 'ask') return outcome;
      return { ...outcome, question: { ...outcome.question, details: outcome.question.details.flatMap(retell) } };
    },
  };
}
