export const stringify = (rows) => rows.map((row) => `${row.join(',')}\n`).join('');
