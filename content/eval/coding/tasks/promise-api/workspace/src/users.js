export function findUser(db, id, callback) {
  db.get(`user:${id}`, (error, user) => {
    if (error?.code === 'BUSY') return db.get(`user:${id}`, finish);
    finish(error, user);
  });
  function finish(error, user) {
    if (error) return callback(error);
    callback(null, user && !user.deleted ? user : null);
  }
}
