// One tab of headless Chromium, driven through its DevTools pipe.
import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";

const KEY_CODES = { Tab: 9, Enter: 13, Escape: 27, End: 35, Home: 36, ArrowLeft: 37, ArrowUp: 38, ArrowRight: 39, ArrowDown: 40 };
const PATIENCE_MS = 120_000;

export async function openTab(profileFolder) {
  const flags = [
    "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
    "--disable-background-networking", "--disable-component-update", "--remote-debugging-pipe",
    `--user-data-dir=${profileFolder}`,
    ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
  ];
  const browser = spawn("chromium", flags, { stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"] });
  const messages = new EventEmitter();
  let unread = "";
  browser.stdio[4].setEncoding("utf8").on("data", (chunk) => {
    const parts = (unread + chunk).split("\0");
    unread = parts.pop();
    for (const message of parts.map((part) => JSON.parse(part))) {
      messages.emit(message.method ?? `reply ${message.id}`, message);
    }
  });
  const next = async (name) => (await once(messages, name, { signal: AbortSignal.timeout(PATIENCE_MS) }))[0];

  let lastId = 0;
  let sessionId;
  async function send(method, params = {}) {
    const id = ++lastId;
    browser.stdio[3].write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
    const { result, error } = await next(`reply ${id}`);
    if (error) throw new Error(`${method}: ${error.message}`);
    return result;
  }

  const { targetId } = await send("Target.createTarget", { url: "about:blank" });
  ({ sessionId } = await send("Target.attachToTarget", { targetId, flatten: true }));
  for (const domain of ["Page", "Runtime", "Log", "Network"]) await send(`${domain}.enable`);

  const tab = {
    send,
    errors: [],
    requests: [],
    async load(url) {
      await Promise.all([next("Page.loadEventFired"), send("Page.navigate", { url })]);
    },
    /** Runs a function in the page, and gives its result. */
    async run(code, ...values) {
      const expression = `(${code})(...${JSON.stringify(values)})`;
      const { result, exceptionDetails } = await send("Runtime.evaluate", { expression, returnByValue: true });
      if (exceptionDetails) throw new Error(result.description);
      return result.value;
    },
    async press(...keys) {
      for (const key of keys) {
        for (const type of ["keyDown", "keyUp"]) {
          const text = key === "Enter" ? "\r" : "";
          await send("Input.dispatchKeyEvent", { type, key, text, windowsVirtualKeyCode: KEY_CODES[key] });
        }
      }
    },
    async click(selector) {
      const point = await tab.run((selector) => {
        const element = document.querySelector(selector);
        element.scrollIntoView({ block: "nearest" });
        const box = element.getBoundingClientRect();
        return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
      }, selector);
      for (const type of ["mousePressed", "mouseReleased"]) {
        await send("Input.dispatchMouseEvent", { type, ...point, button: "left", clickCount: 1 });
      }
    },
    async close() {
      sessionId = undefined;
      await Promise.all([once(browser, "exit"), send("Browser.close")]);
    },
  };
  messages.on("Runtime.exceptionThrown", ({ params }) => tab.errors.push(params.exceptionDetails.exception.description));
  messages.on("Log.entryAdded", ({ params }) => tab.errors.push(params.entry.text));
  messages.on("Network.requestWillBeSent", ({ params }) => tab.requests.push(params.request.url));
  return tab;
}
