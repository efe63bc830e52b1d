/** localStorage, which a browser may refuse. What is kept there then lasts as long as the page. */

export function readLocal(key: string): string | undefined {
  try {
    return localStorage.getItem(key) ?? undefined;
  } catch (error) {
    console.warn(`${key} is out of reach.`, error);
    return undefined;
  }
}

/** Without a text, the key is removed. */
export function writeLocal(key: string, text: string | undefined): void {
  try {
    if (text === undefined) localStorage.removeItem(key);
    else localStorage.setItem(key, text);
  } catch (error) {
    console.warn(`${key} could not be stored.`, error);
  }
}
