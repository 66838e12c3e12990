/** Plugins add sections of their own to this object at start-up. */
export const defaults = {
  port: 8080,
  allowedOrigins: ['http://localhost'],
  db: { host: 'localhost', poolSize: 5, tls: { enabled: true } },
};
