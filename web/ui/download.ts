export function download(content: BlobPart, name: string): void {
  const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  // Some browsers read the address only after asking the user where to save.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
