/** What each person bears of an expense, in cents. The payer need not be one of the members. */
export function split({ cents, members }) {
  return Object.fromEntries(members.map((member) => [member, Math.round(cents / members.length)]));
}
