/** Rows have any of `email`, `company`, `city` and `phone`, as strings that may be empty. */
export function importContacts(book, rows) {
  return [...book, ...rows.map((row, index) => ({ ...row, id: book.length + index + 1 }))];
}
