/** Shared by every widget's shadow root. Unlike a <style>, a constructed sheet passes any content security policy. */
export const sheet = new CSSStyleSheet();
let rules = '';

/** The build turns each import of a .css file into a call of this. */
export function addStyles(css: string): void {
  rules += css;
  sheet.replaceSync(rules);
}
