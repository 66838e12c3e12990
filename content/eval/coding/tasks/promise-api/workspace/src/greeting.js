import { findUser } from './users.js';

export function greeting(db, id, callback) {
  findUser(db, id, (error, user) => {
    if (error) return callback(error);
    if (!user) return callback(null, 'Hello, guest');
    db.get(`salutation:${user.language}`, (failure, word) => {
      callback(null, `${failure || !word ? 'Hello' : word}, ${user.name}`);
    });
  });
}
