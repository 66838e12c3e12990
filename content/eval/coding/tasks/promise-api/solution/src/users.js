import { get, withCallback } from './callbacks.js';

export const findUser = withCallback(async (db, id) => {
  const user = await get(db, `user:${id}`).catch((error) => {
    if (error.code !== 'BUSY') throw error;
    return get(db, `user:${id}`);
  });
  return user && !user.deleted ? user : null;
});
