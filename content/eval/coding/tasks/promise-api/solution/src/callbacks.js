import { callbackify, promisify } from 'node:util';

export const get = (db, key) => promisify(db.get).call(db, key);

export const withCallback = (run) => (db, id, callback) =>
  callback ? callbackify(run)(db, id, callback) : run(db, id);
