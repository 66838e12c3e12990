export const reopen = {};
