export function uploadAll(files, upload) {
  return Promise.all(files.map((file) => upload(file)));
}
