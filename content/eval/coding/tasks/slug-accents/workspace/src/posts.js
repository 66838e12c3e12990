import { slugify } from './slug.js';

export const postUrl = (post) => `/${slugify(post.title)}`;
