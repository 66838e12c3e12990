export const levels = ['debug', 'info', 'warn', 'error'];

export const readEntries = (text) =>
  text
    .split('\n')
    .filter((line) => line.trim())
    .map((line) => JSON.parse(line));

export const formatEntry = ({ level, message }) => `${level.toUpperCase()} ${message}`;
