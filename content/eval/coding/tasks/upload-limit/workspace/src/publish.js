import { uploadAll } from './upload.js';

export async function publish(site, { upload }) {
  const urls = await uploadAll(site.files, upload);
  return { name: site.name, urls };
}
