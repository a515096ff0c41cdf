import { expect } from "@playwright/test";
import { faulty, withTypes } from "./documents";
import { button, copied, editor, paste, press, test } from "./helpers";

// In CSS pixels, without the browser's own bars.
const windows = {
  "half of a 1366×768 screen": { width: 683, height: 650 },
  "1366×768 with 150% scaling": { width: 910, height: 420 },
  "1366×768 at 200% zoom": { width: 683, height: 325 },
};

for (const [name, size] of Object.entries(windows)) {
  test(`on ${name}, notices are on screen and the tools have room`, async ({ page }) => {
    await page.setViewportSize(size);
    await paste(page, withTypes(Array<string>(20).fill("string")));
    await page.getByRole("tab", { name: "Tools" }).click();
    await copied(page);
    await expect(page.locator("#notice")).toBeInViewport({ ratio: 0.99 });
    await expect(button(page, "Copy document")).toBeInViewport({ ratio: 0.99 });
    expect((await page.locator("#tools").boundingBox())?.height).toBeGreaterThan(size.height / 2);
    const { scrollWidth, scrollHeight } = await page.evaluate(() => {
      const { scrollWidth, scrollHeight } = document.documentElement;
      return { scrollWidth, scrollHeight };
    });
    expect({ width: scrollWidth, height: scrollHeight }).toEqual(size);
  });
}

test("in a narrow window the panes are tabs, and a finding leads to the document", async ({ page }) => {
  await paste(page, faulty);
  await page.setViewportSize({ width: 683, height: 650 });
  await expect(page.locator("#findings")).toBeHidden();
  await page.getByRole("tab", { name: "Document" }).press("ArrowRight");
  await expect(page.getByRole("tab", { name: "Findings 1 error" })).toBeFocused();
  await expect(editor(page)).toBeHidden();
  await page.locator("#findings .message").click();
  await expect(editor(page)).toBeFocused();
  await expect(page.locator(".cm-activeLine")).toContainText("type: bool");
});

test("a border is moved with the mouse or the keyboard, and leaves each pane some room", async ({ page }) => {
  const border = page.getByRole("separator").first();
  const width = async (id: string) => Math.round((await page.locator(id).boundingBox())?.width ?? 0);
  await border.hover();
  await page.mouse.down();
  await page.mouse.move(432, 300);
  await page.mouse.up();
  await expect.poll(() => width("#document")).toBe(432);
  await border.focus();
  await press(page, "ArrowRight");
  await expect.poll(() => width("#document")).toBe(461);
  await press(page, ...Array<string>(30).fill("ArrowRight"));
  await expect.poll(() => width("#findings")).toBe(259);
});
