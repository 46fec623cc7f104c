// Keeps Vitest from finding the settings of kvlab's own tests further up.
export default {};
