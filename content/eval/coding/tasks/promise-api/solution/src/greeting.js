import { get, withCallback } from './callbacks.js';
import { findUser } from './users.js';

export const greeting = withCallback(async (db, id) => {
  const user = await findUser(db, id);
  if (!user) return 'Hello, guest';
  const word = await get(db, `salutation:${user.language}`).catch(() => null);
  return `${word || 'Hello'}, ${user.name}`;
});
