import { uploadAll } from './upload.js';

export async function publish(site, { upload, ...options }) {
  const urls = await uploadAll(site.files, upload, options);
  return { name: site.name, urls };
}
