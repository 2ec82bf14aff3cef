// The light and dark switch. Choosing what the system prefers goes back to following the system.

/** @param {Element} button */
export function connectSwitch(button) {
  const chosen = document.documentElement.dataset;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (chosen.theme ? chosen.theme === "dark" : system.matches);
  const show = () => button.setAttribute("aria-pressed", String(isDark()));

  button.addEventListener("click", () => {
    const dark = !isDark();
    if (dark === system.matches) delete chosen.theme;
    else chosen.theme = dark ? "dark" : "light";
    show();
    try {
      localStorage.setItem("stagewiseTheme", chosen.theme ?? "");
    } catch {
      // With storage blocked, the choice lasts for this page.
    }
  });
  system.addEventListener("change", show);
  show();
}
