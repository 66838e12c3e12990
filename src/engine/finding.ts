import type { MessageId } from '../../content/index.ts';

/** Text that has no language yet. Only the edge renders it. */
export interface Message {
  id: MessageId;
  params?: Record<string, string | number>;
}

/** Something a reader must know or fix. Its message id is its code. */
export interface Finding extends Message {
  path?: string;
  line?: number;
}

export type RefusalKind = 'usage' | 'gate' | 'conflict';

export interface Refusal {
  refused: RefusalKind;
  findings: Finding[];
}

export function message(id: MessageId, params?: Message['params']): Message {
  return params ? { id, params } : { id };
}

export function refuse(refused: RefusalKind, ...findings: Finding[]): Refusal {
  return { refused, findings };
}

export function isRefusal(value: unknown): value is Refusal {
  return typeof value === 'object' && value !== null && (value as Partial<Refusal>).refused !== undefined;
}

/** The first few of a long list, so that output does not grow with the input. */
export function abridge(items: readonly string[], limit = 12): string {
  return items.slice(0, limit).join(', ') + (items.length > limit ? `, … (+${items.length - limit})` : '');
}
