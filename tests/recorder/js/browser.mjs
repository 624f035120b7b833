import { execSync } from 'node:child_process';
import { chromium } from 'playwright-core';

// Gives `work` a blank, offline page of the Chromium that is on the PATH.
export async function inBrowser(work) {
  const browser = await chromium.launch({
    executablePath: execSync('command -v chromium').toString().trim(),
    args: [
      '--disable-gpu', '--disable-quic', '--disable-background-networking',
      '--disable-component-update', '--disable-sync', '--disable-frame-rate-limit',
    ],
  });
  try {
    return await work(await browser.newPage({ offline: true }));
  } finally {
    await browser.close();
  }
}
