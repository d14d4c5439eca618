/** The viewer, as a user and a screen reader meet it. */
export async function viewerOn(page) {
  const selected = page.getByRole('treeitem', { selected: true });
  await selected.waitFor();
  return {
    selected: () => selected.textContent(),
    async press(...keys) {
      for (const key of keys) await page.keyboard.press(key);
    },
    /** Row by row. */
    matrix: async () =>
      (await page.getByRole('table', { name: 'Local matrix' }).getByRole('cell').allTextContents()).map(Number),
    /** The two views' pictures. */
    pictures: () =>
      page.evaluate(async () => {
        for (let i = 0; i < 2; i++) await new Promise(requestAnimationFrame);
        return Array.from(document.querySelectorAll('canvas'), (canvas) => canvas.toDataURL());
      }),
  };
}
