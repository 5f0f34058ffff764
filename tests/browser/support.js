import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium, firefox } from "playwright-core";

export const source = fileURLToPath(new URL("../..", import.meta.url));
export const bin = process.env.MAZEKIT_BIN ?? join(source, "build/bin");

/** A new folder, which is removed when the process ends. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "mazekit-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Runs one of the built tools, and gives what it printed. It throws unless the tool exits with 0. */
export function run(cwd, tool, ...args) {
  return execFileSync(join(bin, tool), args, { cwd, encoding: "utf8", stdio: "pipe" });
}

export const isFirefox = process.env.MAZEKIT_BROWSER === "firefox";

function onPath(...names) {
  const folders = process.env.PATH.split(delimiter);
  return folders.flatMap((folder) => names.map((name) => join(folder, name))).find(existsSync);
}

const firefoxPath = process.env.FIREFOX ?? onPath("firefox-esr", "firefox");
if (isFirefox && parseInt(execFileSync(firefoxPath, ["--version"], { encoding: "utf8" }).match(/\d+/)[0]) < 143) {
  console.log("Skipped: Playwright needs Firefox 143 or later.");
  process.exit(77);
}

/** Headless Chromium, or Firefox under MAZEKIT_BROWSER=firefox: the one in $CHROMIUM or $FIREFOX, or else on PATH. */
export function launch() {
  const { CHROMIUM } = process.env;
  // Playwright loses track of a page that Back takes from the cache, and turns that cache off in Chromium itself.
  const firefoxUserPrefs = { "browser.sessionhistory.max_total_viewers": 0 };
  return isFirefox
    ? firefox.launch({
        channel: "moz-firefox",
        firefoxUserPrefs,
        executablePath: firefoxPath,
      })
    : chromium.launch({ executablePath: CHROMIUM ?? onPath("chromium", "chromium-browser", "google-chrome") });
}

/** In the page: the ratio of contrast between an element's text and the nearest background, as WCAG defines it. */
export function contrastOf(element) {
  const pixel = new OffscreenCanvas(1, 1).getContext("2d");
  const paint = (colour) => {
    pixel.fillStyle = colour;
    pixel.fillRect(0, 0, 1, 1);
    const linear = (value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
    const [red, green, blue] = [...pixel.getImageData(0, 0, 1, 1).data].map((byte) => linear(byte / 255));
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  };
  const layers = (each) => (each ? [...layers(each.parentElement), getComputedStyle(each).backgroundColor] : []);
  const [ground, text] = [layers(element).map(paint).at(-1), paint(getComputedStyle(element).color)];
  return Math.max(ground / text, text / ground);
}

/** In the page: how many pixels high an element's text is on the screen, after any scaling. */
export function textSizeOf(element) {
  const scale = element.getScreenCTM?.().a ?? element.getBoundingClientRect().width / element.offsetWidth;
  return parseFloat(getComputedStyle(element).fontSize) * scale;
}
