import type { Card } from '../views.ts';

export function needsUser({ status }: Card): boolean {
  return status === 'await-user' || status === 'blocked';
}

export function isUnmanaged({ status }: Card): boolean {
  return status === 'unmanaged' || status === 'documents';
}

export function hasState(card: Card): boolean {
  return card.status !== 'broken' && !isUnmanaged(card);
}
