export const removeContact = (book, id) => book.filter((contact) => contact.id !== id);
