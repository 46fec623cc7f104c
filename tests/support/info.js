/** INFO's fields by name. */
export const fieldsOf = (info) =>
  Object.fromEntries([...info.matchAll(/^([^#:\s]+):(.*)$/gm)].map(([, ...field]) => field));
