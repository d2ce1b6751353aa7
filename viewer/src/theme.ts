// Light or dark. The page follows the system until the user chooses.

const STORED_AS = "assetbuild-theme";

export function restoreTheme(): void {
  try {
    document.documentElement.style.colorScheme = localStorage.getItem(STORED_AS) ?? "";
  } catch {
    // A browser may deny a page its storage.
  }
}

export function switchTheme(): void {
  const { style } = document.documentElement;
  const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
  try {
    localStorage.setItem(STORED_AS, style.colorScheme);
  } catch {
    // The choice then lasts until the page is closed.
  }
}
