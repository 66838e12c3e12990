export const footer = ({ page, pages, hasNext }) => `Page ${page} of ${pages}${hasNext ? ' | Next' : ''}`;
