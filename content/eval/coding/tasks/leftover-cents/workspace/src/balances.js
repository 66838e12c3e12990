import { split } from './split.js';

/** Positive for those who are owed money. */
export function balances(expenses) {
  const totals = {};
  for (const expense of expenses) {
    totals[expense.payer] = (totals[expense.payer] ?? 0) + expense.cents;
    for (const [member, share] of Object.entries(split(expense))) totals[member] = (totals[member] ?? 0) - share;
  }
  return totals;
}
