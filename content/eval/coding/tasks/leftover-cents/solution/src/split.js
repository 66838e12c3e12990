/** What each person bears of an expense, in cents. The payer need not be one of the members. */
export function split({ cents, members, payer }) {
  if (members.length === 0) throw new RangeError('An expense needs members');
  const leftover = cents % members.length;
  const shares = Object.fromEntries(members.map((member) => [member, (cents - leftover) / members.length]));
  if (leftover) shares[payer] = (shares[payer] ?? 0) + leftover;
  return shares;
}
