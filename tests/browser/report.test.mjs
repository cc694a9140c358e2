// The policy report's page, as a maintainer uses it. Start it with ./run.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, before, beforeEach, describe, it } from "node:test";
import { pathToFileURL } from "node:url";

import { openTab } from "./chromium.mjs";

const folder = mkdtempSync(join(tmpdir(), "rocsmith-browser-"));
const page = pathToFileURL(join(folder, "report.html"));
let tab;

const shown = (selector) =>
  tab.run(
    (selector) => [...document.querySelectorAll(selector)].filter((e) => e.checkVisibility()).map((e) => e.innerText),
    selector,
  );
const focused = () =>
  tab.run(() => {
    const { parentElement, cellIndex } = document.activeElement;
    return cellIndex ? `${parentElement.cells[0].textContent} ${cellIndex}` : document.activeElement.tagName;
  });
const emulate = (name, value) => tab.send("Emulation.setEmulatedMedia", { features: [{ name, value }] });
const resize = (width, height) =>
  tab.send("Emulation.setDeviceMetricsOverride", { width, height, deviceScaleFactor: 1, mobile: false });

async function type(name, text) {
  await tab.run((name) => document.forms.filters.elements[name].focus(), name);
  for (const letter of text) await tab.send("Input.dispatchKeyEvent", { type: "char", text: letter });
}

async function screenshot(name) {
  if (!process.env.SCREENSHOTS) return;
  mkdirSync(process.env.SCREENSHOTS, { recursive: true });
  const { data } = await tab.send("Page.captureScreenshot");
  writeFileSync(join(process.env.SCREENSHOTS, `${name}.png`), data, "base64");
}

/** WCAG's contrast ratio, at its lowest over all of the page's text. */
function lowestContrast() {
  const luminance = (colour) => {
    const linear = (c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4);
    const [r, g, b] = colour.match(/[\d.]+/g).map((c) => linear(c / 255));
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const background = (element) => {
    const colour = getComputedStyle(element).backgroundColor;
    return colour === "rgba(0, 0, 0, 0)" ? background(element.parentElement) : colour;
  };
  const ratio = (element) => {
    const both = [getComputedStyle(element).color, background(element)].map(luminance);
    return Math.max(...both) / Math.min(...both);
  };
  const hasText = (element) => element.checkVisibility() && element.firstChild?.nodeValue?.trim();
  return Math.min(...[...document.querySelectorAll("body *")].filter(hasText).map(ratio));
}

describe("the policy report", () => {
  before(async () => {
    const cwd = new URL(".", import.meta.url);
    writeFileSync(page, execFileSync(process.env.ROCSMITH, ["policy", "report", "--format", "html"], { cwd }));
    tab = await openTab(join(folder, "profile"));
  });
  after(async () => {
    await tab?.close();
    rmSync(folder, { recursive: true, maxRetries: 5 });
  });
  beforeEach(async () => {
    await resize(1280, 800);
    await emulate("prefers-color-scheme", "light");
    await tab.load("about:blank");
    await tab.load(page.href);
  });
  afterEach(() => assert.deepEqual(tab.errors.splice(0), []));

  it("loads nothing but itself", () => {
    assert.deepEqual(tab.requests, [page.href]);
  });

  it("opens a cell's explanation, with the rule's reason and evidence", async () => {
    await screenshot("page");
    await tab.click("tr:has(.waived + .on) .waived");
    const [text] = await shown("dialog");
    for (const part of ["rocrand on fedora: cfi", "taken out by example-waiver", "A made-up waiver"]) {
      assert.ok(text.includes(part), `${part} is not in ${text}`);
    }
    assert.deepEqual(await shown("dialog a"), ["https://example.org/issues/1"]);
    await screenshot("explanation");
    await tab.click("dialog button");
    await tab.click(".targets td.left-out");
    assert.match((await shown("dialog"))[0], /rocblas 7.2.3 does not support it/);
  });

  it("explains every cell", async () => {
    const silent = await tab.run(() => {
      const dialog = document.querySelector("dialog");
      const distinct = new Map([...document.querySelectorAll("td")].map((cell) => [cell.dataset.why, cell]));
      const isSilent = (cell) => {
        cell.click();
        const { open, innerText } = dialog;
        dialog.close();
        return !open || !innerText.includes(cell.textContent[0]);
      };
      return [...distinct.values()].filter(isSilent).length;
    });
    assert.equal(silent, 0);
  });

  it("works by keyboard alone, with one tab stop for each table", async () => {
    await type("rule", "");
    await tab.press("Tab");
    assert.equal(await focused(), "amdsmi 1");
    await tab.press("ArrowUp", "ArrowLeft", "ArrowDown", "End", "ArrowRight", "Home", "ArrowRight");
    assert.equal(await focused(), "hipblas 2");
    await tab.press("Enter");
    assert.deepEqual(await shown("dialog h2"), ["hipblas on fedora: stack-clash"]);
    await tab.press("Escape");
    assert.deepEqual(await shown("dialog"), []);
    assert.equal(await focused(), "hipblas 2");
    await tab.press("Tab");
    assert.equal(await focused(), "rocblas 1");
  });

  it("filters by component and distro, and the keyboard skips what is hidden", async () => {
    await type("component", "BLAS");
    await type("distro", "d");
    assert.deepEqual(await shown("caption"), ["Protections on debian", "GPU targets on debian"]);
    assert.deepEqual(await shown("tbody th"), ["hipblas", "rocblas", "rocblas"]);
    const rules = await shown("article h3");
    assert.ok(rules.includes("markup") && !rules.includes("example-waiver"));
    await tab.press("Tab", "Tab", "Tab", "ArrowDown", "ArrowDown");
    assert.equal(await focused(), "rocblas 1");
  });

  it("filters by state, and rules by their text", async () => {
    await type("state", "lo");
    assert.deepEqual(await shown("tbody th"), ["rocfft", "rocfft"]);
    await type("rule", "made-up");
    assert.deepEqual(await shown("article h3"), ["example-waiver"]);
    assert.deepEqual(await shown("output"), ["rows: 2, rules: 1"]);
    await tab.click("td.lost");
    assert.deepEqual(await shown("dialog h3"), ["host-stack"]);
  });

  it("shows users' text as text", async () => {
    await tab.click("td.waived");
    const [text] = await shown("dialog");
    assert.ok(text.includes('</template></script><img src="x"><b>bold</b> &amp; {{ title }}'), text);
    assert.ok(text.includes('javascript:void("link")'));
    assert.deepEqual(await shown("img, b, dialog a"), []);
  });

  it("has enough contrast in light and in dark", async () => {
    const backgrounds = new Set();
    await tab.click("td.lost");
    for (const scheme of ["light", "dark"]) {
      await emulate("prefers-color-scheme", scheme);
      assert.ok((await tab.run(lowestContrast)) >= 4.5, scheme);
      backgrounds.add(await tab.run(() => getComputedStyle(document.body).backgroundColor));
    }
    assert.equal(backgrounds.size, 2);
    await tab.press("Escape");
    await screenshot("dark");
  });

  it("tells every state apart without colour, and names it to a screen reader", async () => {
    const cells = await tab.run(() => [...document.querySelectorAll("td")].map((cell) => [cell.className, cell.textContent[0]]));
    const signs = new Map(cells);
    assert.equal(signs.size, 11);
    assert.equal(new Set(signs.values()).size, signs.size);
    const { nodes } = await tab.send("Accessibility.getFullAXTree");
    const names = nodes.filter((node) => node.role?.value === "gridcell").map((node) => node.name.value);
    assert.equal(names.length, cells.length);
    assert.ok(names.every((name) => /[a-z]/i.test(name)));
  });

  it("fits an explanation on a phone", async () => {
    await resize(390, 780);
    await tab.click("td.waived");
    const fits = await tab.run(() => {
      const dialog = document.querySelector("dialog");
      return dialog.scrollWidth <= dialog.clientWidth && dialog.getBoundingClientRect().right <= document.documentElement.clientWidth;
    });
    assert.ok(fits);
    await screenshot("phone");
  });
});
