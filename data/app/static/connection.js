// Reaching the server, however long it has been away.

const RETRY_MS = 1000;
const banner = document.getElementById("gone");

export const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));

/** A write may be sent twice, since the server refuses one that it has already had. */
export async function ask(address, form) {
  for (;;) {
    try {
      const response = await fetch(address, form && { method: "POST", body: form });
      const text = await response.text();
      banner.hidden = true;
      if (!response.ok) return { refusal: text };
      const reply = text ? JSON.parse(text) : {};
      if (!reply.leave) return reply;
      location.replace(reply.leave);
      return new Promise(() => {});
    } catch {
      banner.hidden = false;
      await sleep(RETRY_MS);
    }
  }
}

/** Look every so often while the page is in view, and at once when it comes back. */
export function keepLooking(look, ms) {
  let isLooking = false;
  async function once() {
    if (document.hidden || isLooking) return;
    isLooking = true;
    await look();
    isLooking = false;
  }
  setInterval(once, ms);
  for (const event of ["focus", "pageshow", "visibilitychange"]) addEventListener(event, once);
}
