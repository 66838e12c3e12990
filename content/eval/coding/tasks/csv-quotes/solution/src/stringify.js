const quote = (field) => (/[",\r\n]/.test(field) ? `"${String(field).replaceAll('"', '""')}"` : field);

export const stringify = (rows) => rows.map((row) => `${row.map(quote).join(',')}\n`).join('');
