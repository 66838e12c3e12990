const keyOf = (contact) => contact.email?.trim().toLowerCase();

/** Rows have any of `email`, `company`, `city` and `phone`, as strings that may be empty. */
export function importContacts(book, rows) {
  const merged = structuredClone(book);
  let lastId = book.reduce((highest, { id }) => Math.max(highest, id), 0);
  for (const row of rows) {
    const known = keyOf(row) && merged.find((contact) => keyOf(contact) === keyOf(row));
    if (!known) {
      merged.push({ ...row, id: ++lastId });
      continue;
    }
    for (const [field, value] of Object.entries(row)) {
      if (value && (!known[field] || field === 'phone')) known[field] = value;
    }
  }
  return merged;
}
