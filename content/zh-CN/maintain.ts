export const maintain = {};
