// The real page in Chromium. Each test also fails if the page asks for any address or logs an error; see Tab.close.
import assert from "node:assert/strict";
import { type SpawnSyncReturns, spawnSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import type { Browser } from "playwright-core";
import { Tab, type Word, eventually, launch } from "./browser.mjs";

// .ci/web sets these. The empty page and a capture of the demo lie beside the programs.
const { PROGRAMS: programs, SAMPLES: samples } = process.env;
assert.ok(programs !== undefined && samples !== undefined, "run these tests with .ci/web");
const emptyPage = join(programs, "statescope-viewer.html");
const folder = mkdtempSync(join(tmpdir(), "statescope web "));
const at = (name: string): string => join(folder, name);
const run = (program: string, ...words: string[]): SpawnSyncReturns<string> =>
  spawnSync(join(programs, program), words, { cwd: folder, encoding: "utf8" });

function exported(capture: string, ...flags: string[]): string {
  const { status, stderr } = run("statescope", "export", capture, "--format", "html", "-o", "out.html", ...flags);
  assert.equal(status, 0, stderr);
  return at("out.html");
}

const markup = "</script><img src=x onerror=alert(1)><!--";
let browser: Browser;
before(async () => {
  browser = await launch();
  // One machine, which enters a state in each frame.
  const rooms = Array.from({ length: 60 }, (_, i) => `Room${"ABCDEFGHIJ".charAt(i % 10)}${"klmnop".charAt(i / 10)}`);
  run("subject_recorder", "Cellar", ...rooms, "frames", markup, "待機", "save", "run.statescope");
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

test("an export opens from disk, and a name that looks like HTML stays text", async () => {
  copyFileSync(at("run.statescope"), at("<b>é.statescope"));
  const tab = await Tab.open(browser, exported("<b>é.statescope"));
  await tab.click(/Copy/);
  const rows = await tab.clipboard();
  assert.ok(rows.includes(markup) && rows.includes("待機"), rows);
  assert.equal(await tab.page.title(), "<b>é.statescope - Statescope viewer");
  assert.equal(await tab.page.locator("img, b").count(), 0);
  await tab.close();
});

test("the wheel scrolls a list, and typed or pasted text searches it", async () => {
  const tab = await Tab.open(browser, exported("run.statescope"));
  const words = await tab.words();
  const place = (text: string): Word => words.find((word) => word.text === text) ?? assert.fail(`${text} is not on the screen`);
  const [copy, search, heading] = [place("Copy"), place("Search"), place("Machine")];
  const frameOfRow = async (): Promise<number> => {
    await tab.page.mouse.click(heading.x, heading.y + 30, { button: "right" });
    await tab.click(/Copy row/);
    await tab.page.mouse.move(heading.x, heading.y + 30);
    return Number(/\d+/.exec(await tab.clipboard()));
  };
  const first = await frameOfRow();
  await tab.page.mouse.wheel(0, -300);
  await tab.frames();
  const scrolled = first - (await frameOfRow());
  assert.ok(scrolled >= 3 && scrolled <= 15, `three notches up went back ${String(scrolled)} rows`);

  const found = async (): Promise<string> => {
    await tab.frames();
    await tab.page.mouse.click(copy.x, copy.y);
    return tab.clipboard();
  };
  await tab.page.mouse.click(search.x, search.y);
  await tab.page.keyboard.type("Cellarx");
  await tab.page.keyboard.press("Backspace");
  await eventually(async () => assert.match(await found(), /^(?!.*RoomCk).*Cellar/s));

  await tab.page.evaluate(() => navigator.clipboard.writeText("待機"));
  await tab.page.mouse.click(search.x, search.y);
  await tab.page.keyboard.press("Control+a");
  await tab.page.keyboard.press("Control+v");
  await eventually(async () => assert.match(await found(), /^(?!.*Cellar).*待機/s));
  await tab.close();
});

test("the panels follow the window's size and the screen's density", async () => {
  const tab = await Tab.open(browser, exported("run.statescope"), { scale: 1, width: 800, height: 500 });
  const pixelsAcross = (): Promise<number> => tab.page.locator("#screen").evaluate((canvas: HTMLCanvasElement) => canvas.width);
  await eventually(async () => assert.equal(await pixelsAcross(), 800));
  const session = await tab.page.context().newCDPSession(tab.page);
  await tab.page.setViewportSize({ width: 1000, height: 700 });
  await session.send("Emulation.setDeviceMetricsOverride", { width: 1000, height: 700, deviceScaleFactor: 2, mobile: false });
  await eventually(async () => assert.equal(await pixelsAcross(), 2000));
  tab.screenshot = async (): Promise<Buffer> => Buffer.from((await session.send("Page.captureScreenshot")).data, "base64");
  const copy = await tab.find(/Copy/);
  assert.ok(copy.y > 660, `Copy is at ${String(copy.y)}`);
  await tab.page.mouse.click(copy.x, copy.y);
  assert.match(await tab.clipboard(), /Cellar/);
  await tab.close();
});

test("a source link shows lines only if they were asked for, and the page says that it has them", async () => {
  const line = "g_flow.Enter(word);";
  assert.ok(!readFileSync(exported("run.statescope"), "utf8").includes(line));
  let tab = await Tab.open(browser, at("out.html"));
  await tab.click(/recorder\.cpp/);
  await tab.find(/page has no source/);
  assert.equal(await tab.page.locator("#source-note").innerText(), "");
  await tab.close();

  assert.ok(readFileSync(exported("run.statescope", "--with-source"), "utf8").includes(line));
  tab = await Tab.open(browser, at("out.html"));
  await tab.click(/recorder\.cpp/);
  await tab.find(/Enter\(word\)/);
  assert.match(await tab.page.locator("#source-note").innerText(), /carries source code.*1 file/);
  await tab.close();
});

test("the demo's picture and map are drawn", async () => {
  const capture = join(programs, "demo.statescope");
  assert.equal(run("statescope", "export", capture, "--format", "png", "-o", "last.png").status, 0);
  const picture = readFileSync(at("last.png"));
  const tab = await Tab.open(browser, exported(capture));
  await eventually(async () => assert.ok((await tab.pixelsLikeCornerOf(picture)) > 5000));
  // Only a dot's label can lie below the map's buttons in their column.
  const { x, y } = await tab.find(/Follow/);
  assert.ok((await tab.words()).some((word) => /Guard|Player|Door/.test(word.text) && word.x > x && word.y > y));
  await tab.close();
});

test("every sample that is dropped on the empty page tells the story that the command tells", async () => {
  const tab = await Tab.open(browser, emptyPage);
  await tab.page.getByText("drop a .statescope file").waitFor();
  const names = readdirSync(samples).filter((name) => name.endsWith(".statescope"));
  assert.ok(names.length >= 15);
  const buttons: Word[] = [];
  for (const name of names) {
    await tab.drop(join(samples, name));
    await eventually(async () => assert.ok((await tab.page.title()).startsWith(name)));
    // They lie in the same places for each capture.
    for (const [i, label] of [/Story/, /Whole game/, /Copy/].entries()) {
      const { x, y } = (buttons[i] ??= await tab.find(label));
      await tab.frames(2);
      await tab.page.mouse.click(x, y);
    }
    const story: string = run("statescope", "story", join(samples, name)).stdout;
    // Only the command has a line for the crash, and that line's frame may widen the column of frames.
    const unindented = (text: string): string => text.replace(/^ +/gm, "");
    assert.equal(unindented(await tab.clipboard()), unindented(story.replace(/^.*The run ended abruptly.*\n/m, "")), name);
  }
  await tab.close();
});

test("Open takes a file, and one that cannot be read gets the command's own message", async () => {
  const whole = readFileSync(at("run.statescope"));
  const newer = Buffer.from(whole).fill(99, 8, 9);
  // Its sizes and offsets do not fit in the page's 32 bits.
  const huge = Buffer.from(readFileSync(join(samples, "v3-crashed.statescope"))).fill(1, 52, 53).fill(1, 76, 77);
  const tab = await Tab.open(browser, emptyPage);
  const open = async (name: string, bytes: string | Buffer): Promise<void> => {
    writeFileSync(at(name), bytes);
    const chooser = tab.page.waitForEvent("filechooser");
    await tab.page.getByRole("button", { name: "Open" }).click();
    await (await chooser).setFiles(at(name));
  };
  for (const [name, bytes] of Object.entries({ empty: "", text: "<b>words", header: whole.subarray(0, 10), newer, huge })) {
    await open(name, bytes);
    const { stderr } = run("statescope", "info", name);
    await eventually(async () => assert.equal(`statescope: ${await tab.page.getByRole("alert").innerText()}\n`, stderr));
  }
  await open("cut", whole.subarray(0, whole.length - 30));
  await tab.find(/Partial: cut: .*cut off/);
  await tab.close();
});

test("a page that is cut off says so", async () => {
  const whole = readFileSync(exported("run.statescope"));
  writeFileSync(at("cut.html"), whole.subarray(0, whole.length - 100));
  const tab = await Tab.open(browser, at("cut.html"));
  await tab.page.getByText("The capture in this page is cut off").waitFor();
  await tab.close();
});

test("the page's policy refuses a request, even to this test's own server", async () => {
  let requests = 0;
  const server = createServer((_, response) => response.end(String(++requests)));
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  server.unref();
  const tab = await Tab.open(browser, emptyPage);
  await tab.page.context().setOffline(false);
  const address = `http://127.0.0.1:${String((server.address() as AddressInfo).port)}/`;
  await assert.rejects(tab.page.evaluate((url) => fetch(url, { mode: "no-cors" }), address));
  assert.equal(requests, 0);
  assert.match(tab.faults.splice(0).join(), /Content Security Policy/);
  await tab.close();
  server.close();
});

test("the page carries its dependencies' notices", async () => {
  const tab = await Tab.open(browser, emptyPage);
  await tab.page.getByRole("button", { name: "Notices" }).click();
  const notices = await tab.page.getByRole("dialog").innerText();
  for (const name of ["Omar Cornut", "Tristan Grimmer", "Sean Barrett", "Emscripten Authors", "LLVM", "musl", "Open Font License"])
    assert.ok(notices.includes(name), name);
  await tab.close();
});

test("the panels come back when the browser has taken the graphics card away and returned it", async () => {
  const tab = await Tab.open(browser, exported("run.statescope"));
  await tab.frames();
  await tab.page.locator("#screen").evaluate(async (canvas: HTMLCanvasElement) => {
    const card = canvas.getContext("webgl2")?.getExtension("WEBGL_lose_context");
    if (!card) throw new Error("this browser cannot pretend to lose its graphics card");
    canvas.addEventListener("webglcontextlost", () => setTimeout(() => card.restoreContext()));
    card.loseContext();
    await new Promise((restored) => canvas.addEventListener("webglcontextrestored", restored));
  });
  await tab.find(/transitions kept/);
  // What was made on the lost card can no longer be deleted.
  tab.faults = tab.faults.filter((fault) => !fault.includes("does not belong to this context"));
  await tab.close();
});

test("a browser with no WebGL is told what is missing", async () => {
  const plain = await launch("--disable-3d-apis");
  const tab = await Tab.open(plain, emptyPage);
  const message = await tab.page.getByRole("alert").innerText();
  await plain.close();
  assert.match(message, /needs WebGL 2/);
});
