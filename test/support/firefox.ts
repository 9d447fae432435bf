import puppeteer from 'puppeteer-core';
import { findBrowser } from './browser.js';
import { eventually } from './eventually.js';

// Without these, Firefox calls home at every start.
const PREFS = {
  'app.normandy.enabled': false,
  'app.update.auto': false,
  'app.update.disabledForTesting': true,
  'browser.region.network.url': '',
  'browser.region.update.enabled': false,
  'browser.safebrowsing.update.enabled': false,
  'browser.topsites.contile.enabled': false,
  'datareporting.healthreport.uploadEnabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  'dom.push.connection.enabled': false,
  'extensions.systemAddon.update.enabled': false,
  'extensions.update.enabled': false,
  'media.gmp-manager.updateEnabled': false,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'services.settings.server': 'data:,#remote-settings-dummy/v1',
  'toolkit.telemetry.enabled': false,
  'toolkit.telemetry.unified': false,
  // Whatever the others miss can look up no name. The tests need none.
  'network.dns.disabled': true,
  'network.proxy.type': 0,
  'network.trr.mode': 5,
};

/**
 * A stock headless Firefox, as Puppeteer's `Browser`. Playwright's own BiDi channel sends commands
 * that Firefox ESR lacks.
 */
export function launchFirefox() {
  return puppeteer.launch({
    browser: 'firefox',
    defaultViewport: { width: 1280, height: 800 },
    executablePath: findBrowser('Firefox', ['firefox-esr', 'firefox']),
    extraPrefsFirefox: PREFS,
    // A release build heeds `services.settings.server` only with this.
    env: { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: '1' },
  });
}

const WAIT_MS = 30_000;

/** A page, worked through the roles and names that Firefox gives to assistive technology. */
export class FirefoxPage {
  constructor(readonly page) {}

  /** Repeats `act` on the element until it succeeds, since the page may be drawing it again. */
  private with(role, name, act) {
    const selector = `::-p-aria(${name ? `[name="${name}"]` : ''}${role ? `[role="${role}"]` : ''})`;
    return eventually(async () => {
      // Firefox's search skips shadow roots, and the editor is in one.
      const element =
        (await this.page.$(selector)) ??
        (await this.page.$(`pierce/[role="${role}"][aria-label="${name}"]`));
      if (!element)
        throw new Error(
          `There is no ${selector} in:\n${await this.page.evaluate('document.body.innerText')}`,
        );
      return act(element);
    }, WAIT_MS);
  }

  see(role, name, text = '') {
    return this.with(role, name, async (element) =>
      expect(await element.evaluate((node) => node.innerText.replace(/\s+/g, ' '))).toContain(text),
    );
  }

  click(role, name) {
    return this.with(role, name, async (element) => {
      expect(
        await element.evaluate((node) =>
          node.matches(':disabled, [aria-disabled=true], [inert] *'),
        ),
      ).toBe(false);
      await element.click();
    });
  }

  fill(role, name, text) {
    return this.with(role, name, async (element) => {
      await element.click({ count: 3 });
      await element.type(text);
      expect(await element.evaluate((node) => node.value)).toBe(text);
    });
  }

  select(name, label) {
    return this.with('combobox', name, async (element) => {
      const options = await element.evaluate((node) =>
        [...node.options].map(({ text, value }) => [text, value]),
      );
      await element.select(new Map(options).get(label));
    });
  }

  valueOf(name) {
    return this.with('textbox', name, (element) => element.evaluate((node) => node.value));
  }

  chooseFile(name, path) {
    return eventually(async () => {
      const input = await this.page.evaluateHandle(
        (text) =>
          [...document.querySelectorAll('label')].find((label) => label.innerText.trim() === text)
            .control,
        name,
      );
      await input.uploadFile(path);
    }, WAIT_MS);
  }
}
